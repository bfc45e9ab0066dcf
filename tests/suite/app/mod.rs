//! `app`, as a real process, spoken to in plain HTTP. web/tests drives its page.

mod changes;
mod front_ends;
mod guards;
mod parents;

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::world::{AREAS, PROVINCES};
use crate::support::{TestMod, program};
use crate::watch::process::Process;

const JSON: &str = "Content-Type: application/json\r\n";

struct App {
    /// With the port.
    host: String,
    secret: String,
    _process: Process<String>,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl App {
    fn start(test_mod: &TestMod) -> Self {
        let mut command = program(&test_mod.home);
        command.args(["app", "mod", "--no-game", "--no-open"]).stderr(Stdio::null());
        command.env("EU4_MAPLINT_DATA_DIR", test_mod.home.join("data"));
        let process = Process::start(&mut command, |output| output.lines().next()?.ok());
        let address = process.next();
        let ["http:", "", host, secret, ""] = address.split('/').collect::<Vec<_>>()[..] else {
            panic!("the first line is no address: {address}");
        };
        Self { host: host.to_owned(), secret: secret.to_owned(), _process: process }
    }

    /// `rest` is all that follows the request's first line.
    fn send_as_is(&self, method: &str, path: &str, rest: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!("{method} {path} HTTP/1.1\r\nConnection: close\r\n{rest}");
        // The app may answer and hang up before it has read all.
        let _ = stream.write_all(request.as_bytes());
        let mut answer = Vec::new();
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").expect("the app should answer");
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Answer { status, head: head.to_owned(), body: body.to_owned() }
    }

    /// As the app's own page would send it, with more `headers`.
    fn send(&self, method: &str, name: &str, headers: &str, body: &str) -> Answer {
        let Self { host, secret, .. } = self;
        let rest = format!("Host: {host}\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len());
        self.send_as_is(method, &format!("/{secret}/{name}"), &rest)
    }

    fn get(&self, name: &str) -> Answer {
        self.send("GET", name, "", "")
    }

    fn act(&self, action: Value) -> Value {
        serde_json::from_str(&self.send("POST", "action", JSON, &action.to_string()).body).unwrap()
    }

    /// All that a page is told at its start, once the mod is checked.
    fn news(&self) -> Value {
        // Actions wait for the first check.
        self.act(json!({ "action": "browse" }));
        serde_json::from_str(&self.get("news?after=0").body).unwrap()
    }

    /// Waits for the first news after a version that hold this part.
    fn news_with(&self, part: &str, version: &Value) -> Value {
        let news = self.get(&format!("news?after={version}")).body;
        let news: Value = serde_json::from_str(&news).unwrap();
        assert_ne!(news["version"], *version, "{part} never came");
        if news.get(part).is_some() { news } else { self.news_with(part, &news["version"]) }
    }

    /// The action that makes a change as its preview shows it now.
    fn approval(&self, change: Value) -> Value {
        let preview = self.act(json!({ "action": "preview", "change": change }));
        let digest = preview["value"]["digest"].as_str().unwrap_or_else(|| panic!("{preview}"));
        json!({ "action": "apply", "change": change, "digest": digest })
    }
}

#[test]
fn a_path_that_is_no_mod_leads_to_the_list_with_the_reason() {
    let test_mod = TestMod::empty();
    let news = App::start(&test_mod).news();
    let reason = news["list"]["refused"][1]["message"].as_str().unwrap();
    assert_eq!(reason, "there is no mod at mod");
}

#[test]
fn the_help_names_buttons_and_no_commands() {
    let test_mod = TestMod::new();
    test_mod.write("map/positions.txt", "\n");
    let report = &App::start(&test_mod).news()["report"];
    assert_eq!(report["findings"][0]["fix"], "safe");
    assert!(!report.to_string().contains("--fix"));
}

#[test]
fn a_save_sends_only_what_has_changed() {
    let test_mod = TestMod::new();
    test_mod.write("map/positions.txt", "\n");
    let app = App::start(&test_mod);
    let first = app.news();

    test_mod.write(AREAS, test_mod.text(AREAS) + "\nnew_area = { 1 }");
    let news = app.news_with("reportDelta", &first["version"]);
    for part in ["map", "shapes", "owners", "rivers", "heights", "report"] {
        assert!(first[part] != Value::Null && news.get(part).is_none(), "{part}");
    }
    let provinces = first["map"]["provinces"].as_array().unwrap().len();
    assert_eq!(news["mapDelta"]["provinces"][0]["new"]["groups"]["area"][1], "new_area");
    assert_eq!(news["mapDelta"]["provinces"][1], json!({ "kept": [1, provinces] }));
    let rows = news["reportDelta"]["rows"].to_string();
    assert!(rows.contains("province-in-two-areas") && rows.contains("kept"), "{rows}");
    assert!(!rows.contains("province-without-position"), "{rows}");

    // The finding is the same, but its line is another.
    test_mod.write(AREAS, format!("\n{}", test_mod.text(AREAS)));
    let news = app.news_with("reportDelta", &news["version"]);
    assert!(news["reportDelta"]["rows"].to_string().contains("province-in-two-areas"));

    test_mod.paint(PROVINCES, [(100, 20)], [1, 2, 3]);
    let news = app.news_with("shapes", &news["version"]);
    assert!(news["reportDelta"].to_string().contains("undefined-color"));
    assert!(news.get("rivers").is_none() && news.get("heights").is_none());
}
