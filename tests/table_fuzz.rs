//! Seeded random input for the table reader and writer.

use boundary_lab::Value;
use boundary_lab::data::table::{Decimal, Kind, Options, Table, TableWriter, read_table};
use boundary_lab::data::{MAX_MAGNITUDE, Random};

const PIECES: &[&str] = &[
    ",", ",", ";", "\t", "|", " ", "，", "\n", "\n", "\r\n", "\r", "\"", "\"\"", "0", "1", "23", "456", ".", "-",
    "---", "e999", "%", "€", "a", "A", "NA", "#", "# ", "```", "sep=", "Total", "类", "１", "😀", "\u{feff}", "\u{a0}",
    "\0", "'=",
];
const CLEAN: &str = "x,y,class\n1.5,2,a\n-3,4e2,b\n5,,A\n7,8,\"c, d\"\n";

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
        ..Options::default()
    }
}

fn is_sound(table: &Table) -> bool {
    let rows = table.columns[0].cells.len();
    table.columns.iter().enumerate().all(|(j, column)| {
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
    for seed in 0..30_000 {
        let mut random = Random::new(seed, 0);
        let (mut text, edits) = if seed % 2 == 0 { (CLEAN.to_owned(), 4) } else { (String::new(), 40) };
        for _ in 0..=random.below(edits) {
            let places: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
            text.insert_str(pick(&mut random, &places), pick(&mut random, PIECES));
        }
        let options = if seed % 3 == 0 { Options::default() } else { random_options(&mut random) };
        if let Ok(table) = read_table(&text, &options) {
            assert!(is_sound(&table), "{text:?} with {options:?} gave {table:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 5_000, "only {accepted} were read");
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
