//! Generates the page's `messages.d.ts` from the message types.

use ts_rs::TypeVisitor;

use super::command::Command;
use super::entry::Entry;
use super::reply::Reply;
use crate::task::typescript::Declarations;

#[test]
fn the_pages_types_are_up_to_date() {
    let mut types = Declarations::new();
    types.visit::<Reply>();
    types.visit::<Entry>();
    types.visit::<Command>();
    let request = "
export type Argument = number | string | Point | Phrase | Array<Argument>;

export type Request = (Entry | Command) & { id?: unknown, rows?: string | null };
";
    types.assert_stored("src/frontends/page/messages.d.ts", request);
}
