//! The engine's messages against the sentences that the page makes of them.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::Message;

/// The English sentence for each code.
static SENTENCES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let list = |folder: PathBuf| read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let packs = list(concat!(env!("CARGO_MANIFEST_DIR"), "/www/locales/en").into());
    let files = packs.flat_map(list).flat_map(|path| if path.is_dir() { list(path).collect() } else { vec![path] });
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
    files.flat_map(|path| serde_json::from_str::<HashMap<_, _>>(&read_to_string(path).unwrap()).unwrap()).collect()
});

/// The message has a sentence, and a parameter for each blank in it: `{rows}`, `{class:class}` or `{n|row|rows}`.
pub(super) fn fills_its_blanks(Message { code, params }: &Message, context: &dyn Display) {
    let sentence = SENTENCES.get(*code).unwrap_or_else(|| panic!("{context}: no sentence for {code}"));
    for blank in sentence.split('{').skip(1).filter(|blank| !blank.starts_with('@')) {
        let name = blank.split(['}', ':', '|']).next().unwrap();
        assert!(params.get(name).is_some(), "{context}: {code} is given no {name}");
    }
}
