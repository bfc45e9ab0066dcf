//! A mod as it was at a git revision, read into memory. The work tree is never touched.

use std::cell::LazyCell;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::layer::Unpacked;
use super::{Layer, is_map_input};
use crate::finding::{Error, LayerId, decode};
use crate::formats::limits;

const SYMBOLIC_LINK: &str = "120000";

struct TreeFile {
    path: String,
    object: String,
    is_link: bool,
}

/// The bytes that may still be read.
struct Room(u64);

impl Room {
    fn take(&mut self, size: u64) -> Result<(), Error> {
        self.0 = self.0.checked_sub(size).ok_or_else(|| {
            let most = limits::mebibytes(limits::ARCHIVE_BYTES);
            Error::new(format!("the map files of that revision are past the limit of {most}"))
        })?;
        Ok(())
    }
}

/// The top folder of the repository that `folder` is in.
pub(crate) fn work_tree(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

/// The mod in `folder` at `revision`. It has no files if the folder is newer than that.
pub(crate) fn layer_at(folder: &Path, revision: &str) -> Result<Layer, Error> {
    let commit = resolve(folder, revision)?;
    // Run in a subfolder, `ls-tree` lists that folder alone, with paths relative to it. Asked
    // for sizes too, it would make a partial clone download every file of the mod.
    let tree = git(folder, &["ls-tree", "-r", "-z", &commit])?;
    let files: Vec<_> = tree
        .split(|&byte| byte == 0)
        .filter_map(tree_file)
        .filter(|file| is_map_input(&file.path))
        .collect();
    if let Some(link) = files.iter().find(|file| file.is_link) {
        let message =
            format!("at {revision}, {} is a link, so git does not hold its contents", link.path);
        return Err(Error::new(message).advise("use a baseline file in place of a revision"));
    }
    let mut room = Room(limits::ARCHIVE_BYTES);
    let contents = read_objects(folder, &files, &mut room)?;
    let lfs_store = LazyCell::new(|| lfs_store(folder));
    let mut unpacked: Vec<Unpacked> = Vec::new();
    for (TreeFile { path, .. }, mut bytes) in files.into_iter().zip(contents) {
        if let Some(object) = lfs_object(&bytes) {
            let stored = lfs_store.join(object);
            let size = stored.metadata().map_err(|_| not_fetched(&path, revision))?.len();
            room.take(size)?;
            bytes =
                std::fs::read(&stored).map_err(|error| Error::cannot("read", &stored, error))?;
        }
        unpacked.push((path, Ok(bytes)));
    }
    Ok(Layer::in_memory(LayerId::Mod, folder, unpacked))
}

fn resolve(folder: &Path, revision: &str) -> Result<String, Error> {
    if !folder.is_dir() {
        return Err(Error::new(format!(
            "{} is a zip, which has no git revisions",
            folder.display()
        )));
    }
    let is_shallow = git(folder, &["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
    let commit = format!("{revision}^{{commit}}");
    match git(folder, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]) {
        Ok(hash) => Ok(decode(hash.trim_ascii()).into_owned()),
        Err(_) if is_shallow => {
            Err(Error::new(format!("this is a shallow clone, and it does not hold `{revision}`"))
                .advise(
                    "run `git fetch --unshallow`; in CI, set `fetch-depth: 0` (GitHub) or \
                     `GIT_DEPTH: 0` (GitLab)",
                ))
        }
        Err(_) => Err(Error::new(format!("git knows no revision `{revision}`")).advise(
            "check its spelling; a branch of the remote may need `git fetch` and the prefix \
             `origin/`",
        )),
    }
}

/// Parses `mode blob object<TAB>path`.
fn tree_file(line: &[u8]) -> Option<TreeFile> {
    let line = decode(line);
    let (facts, path) = line.split_once('\t')?;
    let (mode, object) = facts.split_once(" blob ")?;
    let is_link = mode == SYMBOLIC_LINK;
    Some(TreeFile { path: path.to_owned(), object: object.to_owned(), is_link })
}

fn read_objects(folder: &Path, files: &[TreeFile], room: &mut Room) -> Result<Vec<Vec<u8>>, Error> {
    let mut command = command(folder, &["cat-file", "--batch"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(no_git)?;
    let (mut requests, answers) =
        child.stdin.take().zip(child.stdout.take()).expect("both were asked for as pipes");
    let contents = std::thread::scope(|scope| {
        // On a thread of its own, or both pipes would fill and each side wait for the other.
        scope
            .spawn(move || files.iter().try_for_each(|file| writeln!(requests, "{}", file.object)));
        let mut answers = BufReader::new(answers);
        files.iter().map(|file| read_object(&mut answers, file, room)).collect()
    });
    let _ = child.wait();
    contents
}

/// An answer is the line `object blob size`, the contents, and a line end.
fn read_object(
    answers: &mut impl BufRead,
    file: &TreeFile,
    room: &mut Room,
) -> Result<Vec<u8>, Error> {
    let lost = || Error::new(format!("git could not read {} at that revision", file.path));
    let mut heading = String::new();
    answers.read_line(&mut heading).map_err(|_| lost())?;
    let size = heading.split_once(" blob ").and_then(|(_, size)| size.trim_end().parse().ok());
    let size: u64 = size.ok_or_else(lost)?;
    room.take(size)?;
    let mut bytes = vec![0; size as usize];
    answers.read_exact(&mut bytes).and_then(|()| answers.skip_until(b'\n')).map_err(|_| lost())?;
    Ok(bytes)
}

/// For a Git LFS pointer, the path of the real contents in the store.
fn lfs_object(bytes: &[u8]) -> Option<String> {
    let pointer = std::str::from_utf8(bytes.strip_prefix(b"version https://git-lfs")?).ok()?;
    let hash = pointer.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    let is_hash = hash.len() == 64 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hash.then(|| format!("{}/{}/{hash}", &hash[..2], &hash[2..4]))
}

fn lfs_store(folder: &Path) -> PathBuf {
    let ask = |arguments: &[&str], default: &str| match git(folder, arguments) {
        Ok(answer) => PathBuf::from(&*decode(answer.trim_ascii())),
        Err(_) => PathBuf::from(default),
    };
    let git_folder = folder.join(ask(&["rev-parse", "--git-common-dir"], ".git"));
    git_folder.join(ask(&["config", "--path", "lfs.storage"], "lfs")).join("objects")
}

fn not_fetched(file: &str, revision: &str) -> Error {
    Error::new(format!(
        "{file} is kept in Git LFS, and its contents at {revision} are not in this clone"
    ))
    .advise(format!("run `git lfs fetch origin {revision}` first"))
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // In a hook, git sets these relative to the top of the repository, where we may not be.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.current_dir(folder).args(arguments);
    command
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, Error> {
    let output = command(folder, arguments).output().map_err(no_git)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = decode(output.stderr.trim_ascii());
    let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty());
    let cause = lines.next().unwrap_or_default().trim_start_matches("fatal: ");
    let error = Error::cannot("read the git history of", folder, cause);
    // Git follows some causes with the remedy, as when a container's user does not own the clone.
    let remedy = lines.collect::<Vec<_>>().join(" ");
    Err(if remedy.is_empty() { error } else { error.advise(remedy) })
}

fn no_git(error: std::io::Error) -> Error {
    Error::new(format!("cannot run git: {error}")).advise("install git, and put it on the PATH")
}
