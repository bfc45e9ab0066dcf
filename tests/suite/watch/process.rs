//! The program as a process that keeps running.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only there to turn a hang into a failure.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

pub struct Process<T> {
    pub child: Child,
    output: Receiver<T>,
}

impl<T: Send + 'static> Process<T> {
    /// `read` takes the next piece of standard output, or `None` at its end.
    pub fn start(
        command: &mut Command,
        read: fn(&mut BufReader<ChildStdout>) -> Option<T>,
    ) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut stdout)).try_for_each(|piece| sender.send(piece).ok())
        });
        Self { child, output }
    }

    #[track_caller]
    pub fn next(&self) -> T {
        self.output.recv_timeout(GIVE_UP_AFTER).expect("the program should have more to say")
    }
}

impl<T> Drop for Process<T> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
