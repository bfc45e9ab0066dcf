//! An editor's side of the protocol.

use std::collections::HashMap;
use std::path::PathBuf;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::support::{TestMod, program};
use crate::watch::process::Process;

pub struct Editor {
    pub server: Process<Message>,
    /// The folder in which it finds files.
    pub root: PathBuf,
    /// The parameters of the last `publishDiagnostics`, by address.
    published: HashMap<String, Value>,
    /// What the server has put before the user's eyes.
    pub alerts: Vec<String>,
    /// Counts requests and versions alike.
    counter: i32,
}

impl Editor {
    /// Starts the server, and says nothing to it yet.
    pub fn launch(map: &TestMod, options: &[&str]) -> Self {
        let mut command = program(&map.home);
        command.args(["lsp", "--no-game"]).args(options);
        let server = Process::start(&mut command, |stdout| Message::read(stdout).unwrap());
        let root = map.root.clone();
        Self { server, root, published: HashMap::new(), alerts: Vec::new(), counter: 0 }
    }

    /// With the mod as its workspace.
    pub fn start(map: &TestMod) -> Self {
        let mut editor = Self::launch(map, &[]);
        editor.initialize(json!([{ "uri": editor.uri(""), "name": "mod" }]));
        editor
    }

    pub fn initialize(&mut self, folders: Value) {
        let params = json!({ "capabilities": {}, "workspaceFolders": folders });
        self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
    }

    pub fn uri(&self, file: &str) -> String {
        let path = self.root.join(file).to_str().unwrap().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.counter += 1;
        self.send(Request::new(self.counter.into(), method.into(), params).into());
        loop {
            if let Some(answer) = self.receive() {
                return answer;
            }
        }
    }

    /// Opens a file with this text, and waits until it has been checked.
    pub fn open(&mut self, file: &str, text: &str) {
        self.counter += 1;
        let (uri, version) = (self.uri(file), self.counter);
        let document =
            json!({ "uri": uri, "languageId": "text", "version": version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.wait_for_version(&uri);
    }

    /// Types over a range, and waits until that has been checked.
    pub fn edit(&mut self, file: &str, range: Value, text: &str) {
        self.counter += 1;
        let uri = self.uri(file);
        let params = json!({
            "textDocument": { "uri": uri, "version": self.counter },
            "contentChanges": [{ "range": range, "text": text }],
        });
        self.notify("textDocument/didChange", params);
        self.wait_for_version(&uri);
    }

    pub fn close(&mut self, file: &str) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    pub fn hover(&mut self, file: &str, line: u32, character: u32) -> Option<String> {
        let position = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": self.uri(file) }, "position": position });
        let hover = self.request("textDocument/hover", params).unwrap();
        hover["contents"]["value"].as_str().map(str::to_owned)
    }

    pub fn actions(&mut self, file: &str, line: u32) -> Vec<Value> {
        let params = json!({
            "textDocument": { "uri": self.uri(file) },
            "range": range(line, 0, 0),
            "context": { "diagnostics": [] },
        });
        self.request("textDocument/codeAction", params).unwrap().as_array().unwrap().clone()
    }

    /// Waits until a file has diagnostics of exactly these rules, and gives them.
    #[track_caller]
    pub fn shows(&mut self, file: &str, rules: &[&str]) -> Vec<Value> {
        let uri = self.uri(file);
        loop {
            let found = self.published.get(&uri).and_then(|file| file["diagnostics"].as_array());
            let found = found.cloned().unwrap_or_default();
            if found.iter().map(|found| found["code"].as_str().unwrap_or("")).eq(rules.to_vec()) {
                return found;
            }
            self.receive();
        }
    }

    /// The rules of all diagnostics, once the server has sent what it was sending.
    pub fn all_rules(&mut self) -> Vec<String> {
        self.request("nothing", Value::Null).unwrap_err();
        let all = self.published.values().flat_map(|file| file["diagnostics"].as_array().unwrap());
        let mut rules: Vec<String> =
            all.map(|found| found["code"].as_str().unwrap().into()).collect();
        rules.sort();
        rules
    }

    fn wait_for_version(&mut self, uri: &str) {
        while self.published.get(uri).is_none_or(|file| file["version"] != self.counter) {
            self.receive();
        }
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.child.stdin.as_mut().unwrap()).unwrap();
    }

    /// Takes in one message, and gives it if it is an answer.
    #[track_caller]
    fn receive(&mut self) -> Option<Result<Value, ResponseError>> {
        let Notification { method, params } = match self.server.next() {
            Message::Response(response) => return Some(response.response_result),
            Message::Notification(notification) => notification,
            Message::Request(request) => panic!("the server asks {request:?}"),
        };
        println!("{method} {params}");
        if method == "window/showMessage" {
            self.alerts.push(params["message"].as_str().unwrap().to_owned());
        } else if method == "textDocument/publishDiagnostics" {
            self.published.insert(params["uri"].as_str().unwrap().to_owned(), params);
        }
        None
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
