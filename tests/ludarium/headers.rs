//! Compression, revalidation and cookies.

use std::io::Read;

use flate2::read::GzDecoder;
use image::ImageFormat;
use ureq::http::Response;

use crate::archive::{Reply, Server};
use crate::curator::PASSWORD;
use crate::editing::{FORM, RECORD};
use crate::uploads::picture;

const GZIP: (&str, &str) = ("accept-encoding", "br, gzip");

fn get(server: &Server, path: &str, headers: &[(&str, &str)]) -> Response<Vec<u8>> {
    let request = server.agent.get(format!("{}{path}", server.origin));
    let request = headers.iter().fold(request, |request, (name, it)| request.header(*name, *it));
    request.call().unwrap().map(|mut body| body.read_to_vec().unwrap())
}

fn is_gzipped(response: &Response<Vec<u8>>) -> bool {
    response.headers().get("content-encoding").is_some_and(|encoding| encoding == "gzip")
}

fn attach_scan(server: &Server) -> String {
    let (keeper, scan) = (server.curator("keeper"), picture(20, 20, ImageFormat::Png));
    keeper.upload(&format!("{FORM}/attach"), &[("caption", "A plate")], &[("a.png", &scan)]);
    server.page(RECORD).attributes("#reproductions a", "href").remove(0)
}

#[test]
fn text_is_compressed_for_those_who_ask_but_not_a_scan_or_a_curators_page() {
    let server = Server::start();
    for path in ["/games", "/api/v1/games", "/assets/site.css", "/export/evidence", "/nowhere"] {
        let (plain, packed) = (get(&server, path, &[]), get(&server, path, &[GZIP]));
        assert!(!is_gzipped(&plain) && is_gzipped(&packed), "{path}");
        let mut unpacked = Vec::new();
        GzDecoder::new(&packed.body()[..]).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == *plain.body(), "{path}");
        for response in [plain, packed] {
            assert!(response.headers().get_all("vary").iter().any(|it| it == "accept-encoding"));
        }
    }
    for refusing in ["gzip;q=0", "br", "br, identity;q=0"] {
        let response = get(&server, "/games", &[("accept-encoding", refusing)]);
        assert!(response.status() == 200 && !is_gzipped(&response), "{refusing}");
    }
    assert!(!is_gzipped(&get(&server, &attach_scan(&server), &[GZIP])));

    let signed_in = server.try_password("keeper", PASSWORD);
    let ours = signed_in.header("set-cookie").split(';').next().unwrap();
    // Another program on the host may have set anything.
    let own = get(&server, "/curate", &[GZIP, ("cookie", &format!("broken; =x; {ours}; a=b"))]);
    assert!(own.status() == 200 && !is_gzipped(&own));
}

#[test]
fn a_held_file_is_not_sent_again_though_a_proxy_has_weakened_its_tag() {
    let server = Server::start();
    for path in ["/assets/site.css", &attach_scan(&server)] {
        let whole = get(&server, path, &[]);
        let tag = whole.headers()["etag"].to_str().unwrap().trim_start_matches("W/");
        let status = |held: &str| get(&server, path, &[GZIP, ("if-none-match", held)]).status();
        for held in [tag, &format!("W/{tag}"), &format!("\"other\", W/{tag}")] {
            assert_eq!(status(held), 304, "{path}: {held}");
        }
        assert_eq!([status("\"other\""), status("broken")], [200, 200], "{path}");
    }
}

#[test]
fn a_refused_method_is_told_which_are_allowed() {
    let server = Server::start();
    for (path, allowed) in [("/api/v1/games", "GET, HEAD"), ("/oai", "GET, HEAD, POST")] {
        let reply = server.agent.delete(format!("{}{path}", server.origin)).call().unwrap();
        let reply = Reply::from(reply);
        assert_eq!((reply.status, reply.header("allow")), (405, allowed));
        assert!(reply.body.contains(&format!("It takes {allowed}.")), "{}", reply.body);
    }
    assert_eq!(server.get("/curate/sign-out").header("allow"), "POST");
    assert_eq!(server.post("/nowhere", &[], &[]).status, 404);
}
