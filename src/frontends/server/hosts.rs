//! Which requests are meant for this server, come from a page that may use it, or from its owner.

use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use axum::http::HeaderMap;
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
        const MALFORMED: &str =
            "an origin is a scheme and a host with no path, such as https://example.org";
        let uri: Uri = text.parse().map_err(|_| MALFORMED)?;
        let (scheme, host) = uri.scheme_str().zip(uri.host()).ok_or(MALFORMED)?;
        if uri.path_and_query().is_some_and(|rest| rest != "/") || text.contains(['*', '@']) {
            return Err(MALFORMED);
        }
        Ok(Self(match (scheme, uri.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }))
    }
}

pub(crate) struct Hosts {
    address: SocketAddr,
    names: Vec<String>,
    origins: Vec<Origin>,
    is_shared: bool,
}

impl Hosts {
    /// For a server that was told to listen on `host`, got `address`, and also goes by `others`.
    pub(crate) fn new(
        host: &str,
        address: SocketAddr,
        others: &[String],
        origins: Vec<Origin>,
    ) -> Self {
        let names = others.iter().map(String::as_str).chain([host]);
        let names = names.map(|name| host_of(name).unwrap_or_else(|| name.to_owned())).collect();
        let is_shared = !address.ip().is_loopback() || !others.is_empty() || !origins.is_empty();
        Self { address, names, origins, is_shared }
    }

    /// Whether the server is set up for other machines, a proxy or the pages of other sites.
    pub(crate) fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// Whether a request counts as the owner's without the key. On a shared server none does,
    /// since a proxy on this machine makes every visitor look local. On any other, a request must
    /// show no trace of a proxy.
    pub(super) fn is_owners(&self, host: &str, headers: &HeaderMap) -> bool {
        let is_forwarded = headers.keys().map(|name| name.as_str()).any(|name| {
            name.starts_with("x-forwarded-") || ["forwarded", "via", "x-real-ip"].contains(&name)
        });
        let port = host.parse::<Authority>().ok().and_then(|host| host.port_u16()).unwrap_or(80);
        !self.is_shared && !is_forwarded && port == self.address.port()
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
        if origin.is_some_and(|origin| !is_welcome(origin)) {
            return Err("Pages of other sites are refused; see --allow-origin.");
        }
        Ok(())
    }

    fn knows(&self, name: &str) -> bool {
        // An address, unlike a name, cannot be pointed at us by another site.
        name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback() || !self.address.ip().is_loopback())
            || name == "localhost"
            || self.names.iter().any(|known| known == name)
    }
}

/// The name or address in `host:port`.
fn host_of(text: &str) -> Option<String> {
    if text.contains('@') {
        return None;
    }
    let authority = text.parse::<Authority>().ok()?;
    Some(authority.host().trim_matches(['[', ']']).to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_names_and_our_own_page_pass() {
        let local =
            Hosts::new("localhost", ([127, 0, 0, 1], 1).into(), &["Games.test:80".into()], vec![]);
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
        let open = Hosts::new("0.0.0.0", ([0, 0, 0, 0], 1).into(), &[], vec![]);
        assert!(!open.is_owners("localhost:1", &HeaderMap::new()));
        assert!(open.check("192.0.2.1:1", None).is_ok() && open.check("other.test", None).is_err());
    }
}
