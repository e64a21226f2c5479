//! One sheet as CSV, with a line for each of its rows, so that a message's row is the sheet's own.

use calamine::{Data, ExcelDateTime, Range};

/// `None` if it would be longer than `room`.
pub fn to_csv(range: &Range<Data>, room: usize) -> Option<String> {
    let rows_above = range.start().map_or(0, |(row, _)| row as usize);
    if rows_above + range.height() * range.width() > room {
        return None;
    }
    let mut writer = csv::Writer::from_writer(vec![b'\n'; rows_above]);
    for row in range.rows() {
        for cell in row {
            writer.write_field(written(cell)).ok()?;
            if writer.get_ref().len() > room {
                return None;
            }
        }
        writer.write_record(None::<&[u8]>).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok().filter(|text| text.len() <= room)
}

pub fn cells_beside_fullest_column(range: &Range<Data>) -> usize {
    let mut filled = vec![0; range.width()];
    range.used_cells().for_each(|(_, column, _)| filled[column] += 1);
    filled.iter().sum::<usize>() - filled.iter().max().unwrap_or(&0)
}

fn written(cell: &Data) -> String {
    match cell {
        Data::Float(number) => written_number(*number),
        Data::String(text) => text.replace("\r\n", " ").replace(['\r', '\n'], " "),
        Data::DateTime(moment) => written_moment(moment),
        Data::DateTimeIso(moment) => moment.replace('T', " "),
        _ => cell.to_string(),
    }
}

/// A number is known to be one, so it must not look like a code, nor its point like a mark for thousands.
fn written_number(number: f64) -> String {
    if number != 0.0 && !(1e-5..1e15).contains(&number.abs()) {
        return format!("{number:e}");
    }
    let text = number.to_string();
    let has_three_places = text.split_once('.').is_some_and(|(_, places)| places.len() == 3);
    if has_three_places && (1.0..1000.0).contains(&number.abs()) { text + "0" } else { text }
}

fn written_moment(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || (0.0..1.0).contains(&days) {
        let seconds = (days * 86_400.0).round() as i64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, (seconds / 60 % 60).abs(), (seconds % 60).abs());
    }
    match moment.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}
