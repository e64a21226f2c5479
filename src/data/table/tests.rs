//! Seeded random input for the table reader and writer.

use crate::Value;
use crate::data::table::{Decimal, Kind, Options, Quote, Table, TableWriter, read_table};
use crate::data::{MAX_MAGNITUDE, Random};

const PIECES: &[&str] = &[
    ",", ",", ";", "\t", "|", " ", "，", "\n", "\n", "\r\n", "\r", "\"", "\"\"", "0", "1", "23", "456", ".", "-",
    "---", "e999", "%", "€", "a", "A", "NA", "#", "# ", "```", "sep=", "Total", "类", "１", "😀", "\u{feff}", "\u{a0}",
    "\0", "'=",
];
/// What the declared formats are made of.
const KEYWORDS: &[&str] = &[
    "@relation ",
    "@attribute ",
    "@data",
    "@outputs ",
    " numeric",
    " string",
    "{",
    "}",
    "'",
    "\\",
    "?",
    ":",
    " 1:",
    " 0:2",
    " 4294967295:1",
    "qid:",
    "\tclass",
    "\td",
    "meta",
];
const CLEAN: &[&str] = &[
    "x,y,class\n1.5,2,a\n-3,4e2,b\n5,,A\n7,8,\"c, d\"\n",
    "Title\nn;x;y\n;cm;kg\np;1,5;1.250\nq;2;3\nSum;3,5;1.253\n\nn;x;y\nr;1;2\n",
    "% pets\n@relation r\n@attribute 'a b' real\n@attribute c {u,'v w'}\n@data\n1.5,u\n?,'v w'\n{0 2, 1 u}\n",
    "a\tb\tc\nc\td\tu v\n\tmeta\tclass\n1.5\t2\tu\n?\t3\tv\n",
    "+1 1:0.5 3:2\n-1 qid:2 1:0.25 2:1 # note\n-1 2:2 3:5\n",
];

fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

fn random_options(random: &mut Random) -> Options {
    Options {
        header: pick(random, &[None, None, Some(true), Some(false)]),
        delimiter: pick(random, &[None, None, None, Some(','), Some(' '), Some('，')]),
        decimal: pick(random, &[None, Some(Decimal::Point), Some(Decimal::Comma)]),
        kinds: (0..3).map(|_| pick(random, &[None, Some(Kind::Numeric), Some(Kind::Categorical)])).collect(),
        merge: vec![random.below(4)],
        blank_strays: random.below(2) == 0,
        skip_ragged: random.below(2) == 0,
        quote: pick(random, &[None, None, Some(Quote::Single), Some(Quote::None)]),
        thousands: (0..3).map(|_| pick(random, &[None, Some(true), Some(false)])).collect(),
        keep_ragged: random.below(4) == 0,
        keep_rows: vec![random.below(12), random.below(12)],
        skip_rows: vec![random.below(20)],
        ..Options::default()
    }
}

fn is_sound(table: &Table) -> bool {
    let rows = table.columns[0].cells.len();
    let are_roles_sound = table.target.iter().chain(&table.ignored).all(|&index| index < table.columns.len());
    are_roles_sound
        && table.places.len() == rows
        && table.columns.iter().enumerate().all(|(j, column)| {
            let fits = |cell: &f64| match &column.categories {
                Some(categories) => (*cell as usize) < categories.len(),
                None => cell.abs() <= MAX_MAGNITUDE,
            };
            let is_named = !column.name.is_empty() && table.columns[..j].iter().all(|other| other.name != column.name);
            is_named
                && rows > 0
                && column.cells.len() == rows
                && column.cells.iter().all(|cell| cell.is_nan() || fits(cell))
        })
}

#[test]
fn any_text_gives_a_sound_table_or_a_refusal() {
    let mut accepted = 0;
    for seed in 0..60_000 {
        let mut random = Random::new(seed, 0);
        let (mut text, edits) =
            if seed % 2 == 0 { (pick(&mut random, CLEAN).to_owned(), 4) } else { (String::new(), 40) };
        for _ in 0..=random.below(edits) {
            let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
            let (at, pieces) = (pick(&mut random, &places), pick(&mut random, &[PIECES, PIECES, KEYWORDS]));
            if at < text.len() && random.below(5) == 0 {
                text.remove(at);
            } else {
                text.insert_str(at, pick(&mut random, pieces));
            }
        }
        let options = if seed % 3 == 0 { Options::default() } else { random_options(&mut random) };
        if let Ok(table) = read_table(&text, &options) {
            assert!(is_sound(&table), "{text:?} with {options:?} gave {table:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 10_000, "only {accepted} were read");
}

#[test]
fn what_is_written_reads_back() {
    for seed in 0..2_000 {
        let mut random = Random::new(seed, 1);
        let mut row = || {
            let number = random.between(-1.0, 1.0) * 10f64.powi(random.below(60) as i32 - 30);
            let inside: String = (0..3).map(|_| pick(&mut random, &PIECES[..PIECES.len() - 3])).collect();
            (number, format!("{}{inside}z", pick(&mut random, &["k", "=", "'=", "@"])))
        };
        let rows: Vec<_> = (0..4).map(|_| row()).collect();
        let mut writer = TableWriter::default();
        writer.row(&["x".into(), "label".into()]);
        rows.iter().for_each(|(number, label)| writer.row(&[Value::from(*number), label.clone().into()]));
        let text = writer.finish();

        let table = read_table(&text, &Options::default()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        let [numbers, labels] = &table.columns[..] else { panic!("{text:?} gave {table:?}") };
        let label = |code: &f64| labels.categories.as_ref().expect("text")[*code as usize].clone();
        let read: Vec<_> = numbers.cells.iter().copied().zip(labels.cells.iter().map(label)).collect();
        assert_eq!(read, rows, "{text:?}");
    }
}
