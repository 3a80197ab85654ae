//! Who may act in a game.

use std::fmt;

/// 128 bits from the system's secure generator: a game's name, or the key to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Secret(u128);

impl Secret {
    pub(super) fn new() -> Self {
        Self(rand::random())
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    /// Created the game.
    Host,
    /// Took the friend's seat.
    Guest,
    Watcher,
}

pub(super) struct Tokens {
    host: Secret,
    guest: Option<Secret>,
}

impl Tokens {
    pub(super) fn new() -> Self {
        Self { host: Secret::new(), guest: None }
    }

    pub(super) fn of(&self, role: Role) -> Option<Secret> {
        match role {
            Role::Host => Some(self.host),
            Role::Guest => self.guest,
            Role::Watcher => None,
        }
    }

    pub(super) fn holder(&self, token: &str) -> Option<Role> {
        let token = Secret::parse(token)?;
        [Role::Host, Role::Guest].into_iter().find(|&role| self.of(role) == Some(token))
    }

    pub(super) fn issue_to_guest(&mut self) {
        self.guest = Some(Secret::new());
    }
}
