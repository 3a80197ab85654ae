//! A server of our own on a free loopback port, and a WebSocket client for it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

pub struct Server {
    pub process: Child,
    /// Such as `127.0.0.1:8555`.
    pub address: String,
    /// Where it keeps its games.
    pub folder: Arc<TempDir>,
    /// Only a server that is shared prints one.
    pub owner_key: Option<String>,
}

impl Server {
    pub fn start() -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), &[])
    }

    pub fn start_in(folder: Arc<TempDir>, flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.env("FIVEFOLD_GAMES", folder.path()).args(["serve", "--port", "0"]).args(flags);
        Self::run(command, folder)
    }

    pub fn run(mut command: Command, folder: Arc<TempDir>) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let lines: Vec<_> = lines.take_while(|line| !line.starts_with("Ctrl-C")).collect();
        let address = lines[0].split_once("http://").unwrap().1.trim_end_matches('/').to_owned();
        let owner_key =
            lines.iter().find_map(|line| Some(line.split_once("#owner=")?.1.to_owned()));
        Self { process, address, folder, owner_key }
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(50))).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn connect(&self) -> Client {
        Client(tungstenite::client(format!("ws://{}/ws", self.address), self.stream()).unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Client(pub WebSocket<TcpStream>);

impl Client {
    pub fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The next message of this type that passes the test. An error that is not awaited fails.
    pub fn wait(&mut self, kind: &str, test: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            // The server's pings keep the socket from timing out.
            assert!(began.elapsed() < Duration::from_secs(120), "no such {kind} has come");
            let Message::Text(text) = self.0.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == kind && test(&message) {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    /// The next state with this many stones.
    pub fn state_with(&mut self, stones: usize) -> Value {
        self.wait("state", |state| state["moves"].as_array().unwrap().len() == stones)
    }
}
