//! Which requests are meant for this server, and come from its own page.

use std::net::IpAddr;

use axum::http::uri::Authority;

pub(crate) struct Hosts {
    /// An address, unlike a name, cannot be pointed at us by another site.
    any_address: bool,
    names: Vec<String>,
}

impl Hosts {
    /// For a server that listens on `address`, and also goes by `names`.
    pub(crate) fn new<'a>(address: IpAddr, names: impl Iterator<Item = &'a str>) -> Self {
        let names = names.map(|name| host_of(name).unwrap_or_else(|| name.to_owned())).collect();
        Self { any_address: !address.is_loopback(), names }
    }

    /// Judges the Host and Origin headers. Only browsers send an Origin.
    pub(super) fn check(&self, host: &str, origin: Option<&str>) -> Result<(), &'static str> {
        if !host_of(host).is_some_and(|name| self.knows(&name)) {
            return Err("This server does not go by that host name; see --allow-host.");
        }
        let is_ours = |origin: &str| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        origin.is_none_or(is_ours).then_some(()).ok_or("Pages of other sites are refused.")
    }

    fn knows(&self, name: &str) -> bool {
        let address = name.parse::<IpAddr>();
        address.is_ok_and(|address| self.any_address || address.is_loopback())
            || name == "localhost"
            || self.names.iter().any(|known| known == name)
    }
}

/// The name or address in `host:port`.
fn host_of(text: &str) -> Option<String> {
    let authority = text.parse::<Authority>().ok().filter(|_| !text.contains('@'))?;
    Some(authority.host().trim_matches(['[', ']']).to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_names_and_our_own_page_pass() {
        let local = Hosts::new([127, 0, 0, 1].into(), ["Games.test:80"].into_iter());
        for host in ["localhost:1", "127.0.0.1:1", "[::1]:1", "games.test"] {
            assert_eq!(local.check(host, Some(&format!("http://{host}"))), Ok(()), "{host}");
        }
        for host in ["", "other.test", "localhost.other.test", "a@localhost", "192.0.2.1:1"] {
            assert!(local.check(host, None).is_err(), "{host}");
        }
        for origin in ["null", "", "http://other.test", "http://localhost:2", "localhost:1"] {
            assert!(local.check("localhost:1", Some(origin)).is_err(), "{origin}");
        }
        let open = Hosts::new([0, 0, 0, 0].into(), std::iter::empty());
        assert!(open.check("192.0.2.1:1", None).is_ok() && open.check("other.test", None).is_err());
    }
}
