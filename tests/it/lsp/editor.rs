//! Plays the editor, over the server's standard input and output.

use std::{
    collections::BTreeMap,
    fs,
    io::{BufReader, Write},
    path::Path,
    process::{Child, ChildStdin, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Project, tdgen};

/// Only a server that hangs takes so long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Files are named relative to the project. A place is given as some text that occurs in its file,
/// with `^` at the cursor, and is shown as `file:line:text`.
pub struct Editor {
    pub project: Project,
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Message>,
    count: i32,
    buffers: BTreeMap<String, String>,
    /// The last `publishDiagnostics` of each file.
    published: BTreeMap<String, Value>,
    /// Whatever else the server has told, as its method and its message.
    pub told: Vec<String>,
}

impl Editor {
    /// Writes some files, starts a server, and opens the first file.
    pub fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let capabilities = json!({
            "workspace": { "workspaceEdit": { "documentChanges": true } },
            "textDocument": {
                "publishDiagnostics": { "relatedInformation": true, "versionSupport": true },
                "hover": { "contentFormat": ["markdown"] },
                "codeAction": { "codeActionLiteralSupport": {} },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            },
        });
        let mut editor = Self::uninitialized(name, files);
        editor.initialize(&capabilities);
        editor.open(files[0].0);
        editor
    }

    pub fn uninitialized(name: &str, files: &[(&str, &str)]) -> Self {
        let project = Project::new(&format!("lsp-{name}"));
        for (file, text) in files {
            project.write(file, text);
        }
        let mut command = tdgen();
        command.args(["lsp", "--stdio"]).env("XDG_CACHE_HOME", project.folder.join(".cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut stream) =
            (server.stdin.take(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while let Some(message) = Message::read(&mut stream).expect("only messages") {
                sender.send(message).ok();
            }
        });
        let (count, buffers, published, told) = Default::default();
        Self { project, server, input, output, count, buffers, published, told }
    }

    pub fn initialize(&mut self, capabilities: &Value) -> Value {
        let params = json!({ "rootUri": self.uri(""), "capabilities": capabilities });
        let result = self.call("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        result
    }

    /// Closes the server's input, and gives its exit status.
    pub fn hang_up(mut self) -> Option<i32> {
        self.input = None;
        self.server.wait().unwrap().code()
    }

    // Messages

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, message: Message) {
        message.write(self.input.as_mut().unwrap()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    /// Sends a request without waiting, and gives its id.
    pub fn post(&mut self, method: &str, params: Value) -> i32 {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), params).into());
        self.count
    }

    /// The result of the oldest request that has none yet, or its error as `code: message`.
    pub fn answer(&mut self, id: i32) -> Result<Value, String> {
        loop {
            if let Message::Response(response) = self.receive() {
                assert_eq!(response.id, id.into());
                return response
                    .response_result
                    .map_err(|it| format!("{}: {}", it.code, it.message));
            }
        }
    }

    pub fn call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let id = self.post(method, params);
        self.answer(id)
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(PATIENCE).expect("the server is silent");
        if let Message::Notification(Notification { method, params }) = &message {
            match params.get("uri") {
                Some(uri) => drop(self.published.insert(self.file_of(uri), params.clone())),
                None => {
                    self.told.push(format!("{method}: {}", params["message"].as_str().unwrap()))
                }
            }
        }
        message
    }

    // Buffers

    pub fn uri(&self, file: &str) -> String {
        if file.contains(':') {
            return file.into();
        }
        let path = self.project.folder.join(file).display().to_string();
        format!("file://{}", path.replace('%', "%25").replace(' ', "%20").replace('#', "%23"))
    }

    fn file_of(&self, uri: &Value) -> String {
        let uri = uri.as_str().unwrap();
        let file = uri.strip_prefix(&self.uri("")).unwrap_or(uri);
        file.replace("%20", " ").replace("%23", "#").replace("%25", "%")
    }

    pub fn text(&self, file: &str) -> String {
        let on_disk = || fs::read(self.project.folder.join(file)).unwrap();
        let latin_1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
        let decoded = || String::from_utf8(on_disk()).unwrap_or_else(|it| latin_1(it.into_bytes()));
        self.buffers.get(file).cloned().unwrap_or_else(decoded)
    }

    pub fn open(&mut self, file: &str) {
        self.open_with(file, &self.text(file));
    }

    pub fn open_with(&mut self, file: &str, text: &str) {
        self.buffers.insert(file.into(), text.into());
        self.count += 1;
        let document = json!({ "uri": self.uri(file), "languageId": "tablegen", "version": self.count, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, file: &str) {
        self.buffers.remove(file);
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(file) } }));
    }

    /// Replaces the first occurrence of a text, or with none appends.
    pub fn change(&mut self, file: &str, old: &str, new: &str) {
        let text = self.text(file);
        let start = if old.is_empty() { text.len() } else { text.find(old).expect(old) };
        self.splice(file, start, start + old.len(), new);
    }

    pub fn splice(&mut self, file: &str, start: usize, end: usize, new: &str) {
        if !self.buffers.contains_key(file) {
            self.open(file);
        }
        let text = self.buffers.get_mut(file).unwrap();
        let range = json!({ "start": position(text, start), "end": position(text, end) });
        text.replace_range(start..end, new);
        self.count += 1;
        let document = json!({ "uri": self.uri(file), "version": self.count });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    /// Carries out a `WorkspaceEdit`.
    pub fn apply(&mut self, edit: &Value) {
        for change in list(&edit["documentChanges"]) {
            let file = self.file_of(&change["textDocument"]["uri"]);
            for edit in list(&change["edits"]).iter().rev() {
                let [start, end] =
                    ["start", "end"].map(|it| offset(&self.text(&file), &edit["range"][it]));
                self.splice(&file, start, end, edit["newText"].as_str().unwrap());
            }
        }
    }

    // Questions

    /// The parameters of a request at a cursor.
    pub fn at(&mut self, file: &str, cursor: &str) -> Value {
        if !self.buffers.contains_key(file) {
            self.open(file);
        }
        let text = self.text(file);
        let start = text.find(&cursor.replace('^', "")).expect(cursor);
        self.at_offset(file, start + cursor.find('^').expect("a cursor"))
    }

    pub fn at_offset(&self, file: &str, offset: usize) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) }, "position": position(&self.text(file), offset) })
    }

    #[track_caller]
    pub fn ask(&mut self, feature: &str, file: &str, cursor: &str) -> Value {
        let params = self.at(file, cursor);
        self.call(&format!("textDocument/{feature}"), params).unwrap()
    }

    pub fn show(&self, location: &Value) -> String {
        let file = self.file_of(&location["uri"]);
        let (text, range) = (self.text(&file), &location["range"]);
        let shown = &text[offset(&text, &range["start"])..offset(&text, &range["end"])];
        let name = Path::new(&file).file_name().unwrap().display();
        format!("{name}:{}:{shown}", range["start"]["line"].as_u64().unwrap() + 1)
    }

    pub fn show_all(&self, locations: &Value) -> Vec<String> {
        list(locations).iter().map(|location| self.show(location)).collect()
    }

    /// The diagnostics of all files, each with its `uri`, once they are those of the current text.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        // An edit that changes nothing gives a version to wait for.
        let file = self.buffers.keys().next().unwrap().clone();
        self.splice(&file, 0, 0, "");
        while self.published.get(&file).is_none_or(|params| params["version"] != self.count) {
            self.receive();
        }
        // Those of the other files are sent before any later request is looked at.
        self.call("no/method", Value::Null).unwrap_err();
        let mut all = Vec::new();
        for params in self.published.values() {
            for mut diagnostic in list(&params["diagnostics"]).to_vec() {
                diagnostic["uri"] = params["uri"].clone();
                all.push(diagnostic);
            }
        }
        all
    }

    /// The same, each as `code file:line:text`.
    pub fn codes(&mut self) -> Vec<String> {
        let all = self.diagnostics();
        all.iter().map(|it| format!("{} {}", it["code"].as_str().unwrap(), self.show(it))).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

fn position(text: &str, offset: usize) -> Value {
    let column = text[..offset].rsplit('\n').next().unwrap().encode_utf16().count();
    json!({ "line": text[..offset].matches('\n').count(), "character": column })
}

pub fn offset(text: &str, wanted: &Value) -> usize {
    let line = wanted["line"].as_u64().unwrap() as usize;
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let mut offsets = (start..=text.len()).filter(|&offset| text.is_char_boundary(offset));
    offsets.find(|&offset| position(text, offset) == *wanted).expect("a position in the text")
}
