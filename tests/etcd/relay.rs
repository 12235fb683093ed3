//! A TCP relay that acts at the moment a chosen request passes, so that no race depends on timing.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

type Action = Box<dyn FnOnce(u16) -> Reply + Send>;

#[derive(PartialEq)]
pub enum Reply {
    Delivered,
    /// The server acts, and the connection breaks as it answers.
    Lost,
}

/// Traps that any number of relays share.
#[derive(Clone, Default)]
pub struct Traps {
    armed: Arc<Mutex<Vec<(String, Action)>>>,
    to_turn_away: Arc<AtomicUsize>,
}

impl Traps {
    /// Runs `action` once, with the server's port, just before a request that holds `marker` reaches it.
    pub fn before(&self, marker: &str, action: impl FnOnce(u16) -> Reply + Send + 'static) {
        self.armed.lock().unwrap().push((marker.into(), Box::new(action)));
    }

    /// Closes the next connections at once, as during an outage.
    pub fn turn_away(&self, connections: usize) {
        self.to_turn_away.store(connections, Ordering::SeqCst);
    }

    #[track_caller]
    pub fn assert_all_sprung(&self) {
        let left: Vec<_> = self.armed.lock().unwrap().iter().map(|(marker, _)| marker.clone()).collect();
        assert!(left.is_empty(), "no request held {left:?}");
    }

    /// Relays to a loopback port until the tests end, and returns the address to use in its place.
    pub fn relay(&self, port: u16) -> String {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (address, traps) = (listener.local_addr().unwrap().to_string(), self.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let is_open = traps
                    .to_turn_away
                    .fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1))
                    .is_err();
                if is_open && let Ok(server) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) {
                    traps.clone().connect(client, server, port);
                }
            }
        });
        address
    }

    fn connect(self, client: TcpStream, server: TcpStream, port: u16) {
        let losing = Arc::new(AtomicBool::new(false));
        let is_losing = losing.clone();
        pump(&server, &client, move |bytes| !(is_losing.load(Ordering::SeqCst) && holds_reply(bytes)));
        pump(&client, &server, move |bytes| {
            let holds = |marker: &str| bytes.windows(marker.len()).any(|window| window == marker.as_bytes());
            let sprung: Vec<_> = self.armed.lock().unwrap().extract_if(.., |(marker, _)| holds(marker)).collect();
            for (_, action) in sprung {
                losing.fetch_or(action(port) == Reply::Lost, Ordering::SeqCst);
            }
            true
        });
    }
}

/// Whether these HTTP/2 frames hold headers, and not only the pings and window updates that precede an answer.
fn holds_reply(mut bytes: &[u8]) -> bool {
    while let [high, middle, low, kind, ..] = *bytes {
        if kind == 1 {
            return true;
        }
        bytes = bytes.get(9 + u32::from_be_bytes([0, high, middle, low]) as usize..).unwrap_or_default();
    }
    false
}

/// Copies for as long as `passes` agrees, then closes both ends.
fn pump(from: &TcpStream, to: &TcpStream, mut passes: impl FnMut(&[u8]) -> bool + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 20];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if !passes(&buffer[..length]) || to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        // Either end may be closed already.
        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
    });
}
