//! Which requests are meant for this server, and come from a page that may use it.

use std::net::IpAddr;
use std::str::FromStr;

use axum::http::uri::{Authority, Uri};

/// Another site, as a browser names it in the Origin header, or `*` for any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        if ["*", "null"].contains(&&*text) {
            return Ok(Self(text));
        }
        let uri = text
            .parse::<Uri>()
            .ok()
            .filter(|uri| uri.path_and_query().is_none_or(|rest| rest == "/"));
        let origin = uri.filter(|_| !text.contains(['*', '@'])).and_then(|uri| {
            let (scheme, host) = (uri.scheme_str()?, uri.host()?);
            let port = uri
                .port_u16()
                .filter(|&port| ![("http", 80), ("https", 443)].contains(&(scheme, port)));
            Some(format!(
                "{scheme}://{host}{}",
                port.map_or(String::new(), |port| format!(":{port}"))
            ))
        });
        origin
            .map(Self)
            .ok_or("an origin is a scheme and a host with no path, such as https://example.org")
    }
}

pub(crate) struct Hosts {
    /// An address, unlike a name, cannot be pointed at us by another site.
    any_address: bool,
    names: Vec<String>,
    pub(crate) origins: Vec<Origin>,
}

impl Hosts {
    /// For a server that listens on `address`, and also goes by `names`.
    pub(crate) fn new<'a>(address: IpAddr, names: impl Iterator<Item = &'a str>) -> Self {
        let names = names.map(|name| host_of(name).unwrap_or_else(|| name.to_owned())).collect();
        Self { any_address: !address.is_loopback(), names, origins: Vec::new() }
    }

    /// Judges the Host and Origin headers. Only browsers send an Origin.
    pub(super) fn check(&self, host: &str, origin: Option<&str>) -> Result<(), &'static str> {
        if !host_of(host).is_some_and(|name| self.knows(&name)) {
            return Err("This server does not go by that host name; see --allow-host.");
        }
        let is_welcome = |origin: &str| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
                || self
                    .origins
                    .iter()
                    .any(|Origin(it)| it == "*" || it.eq_ignore_ascii_case(origin))
        };
        origin
            .is_none_or(is_welcome)
            .then_some(())
            .ok_or("Pages of other sites are refused; see --allow-origin.")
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
        let origins =
            ["HTTPS://Club.test:443/", "http://[::1]:3000"].map(|text| text.parse().unwrap());
        let shared = Hosts { origins: origins.into(), ..local };
        for (origin, passes) in [
            ("https://club.test", true),
            ("http://[::1]:3000", true),
            ("http://club.test", false),
            ("https://club.test.other.test", false),
        ] {
            assert_eq!(shared.check("localhost:1", Some(origin)).is_ok(), passes, "{origin}");
        }
        for junk in ["club.test", "https://club.test/play", "https://*.club.test", ""] {
            assert!(junk.parse::<Origin>().is_err(), "{junk}");
        }
        let open = Hosts::new([0, 0, 0, 0].into(), std::iter::empty());
        assert!(open.check("192.0.2.1:1", None).is_ok() && open.check("other.test", None).is_err());
    }
}
