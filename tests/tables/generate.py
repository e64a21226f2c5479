"""Writes one workbook in three formats, by other people's writers. Needs openpyxl, xlwt and odfpy."""

from datetime import date
from pathlib import Path

import openpyxl
import xlwt
from odf import opendocument, table, text

SHEETS = {
    "Read me": [["Measured in the school garden"], ["Lengths are in centimetres"]],
    "花": [
        [],
        ["Flowers"],
        ["length", "mass", "picked", "code", "in bloom", "kind"],
        [5.125, 3750, date(2024, 3, 1), "007", True, "setosa"],
        [4.9, -0.25, date(2024, 3, 2), "012", False, 'blue, "flag"'],
        [6.25, None, date(2024, 3, 3), "100", True, "setosa"],
        [16.275, 3749.75, None, None, None, "合计"],
    ],
}
here = Path(__file__).parent

book = openpyxl.Workbook()
book.remove(book.active)
for name, rows in SHEETS.items():
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
book.save(here / "garden.xlsx")

book = xlwt.Workbook()
for name, rows in SHEETS.items():
    sheet = book.add_sheet(name)
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell, xlwt.easyxf(num_format_str="D.M.YY" if isinstance(cell, date) else "General"))
book.save(here / "garden.xls")


def ods_cell(cell):
    if cell is None:
        return table.TableCell()
    if isinstance(cell, bool):
        return table.TableCell(valuetype="boolean", booleanvalue=str(cell).lower())
    if isinstance(cell, date):
        return table.TableCell(valuetype="date", datevalue=cell.isoformat())
    if not isinstance(cell, str):
        return table.TableCell(valuetype="float", value=cell)
    written = table.TableCell(valuetype="string")
    written.addElement(text.P(text=cell))
    return written


book = opendocument.OpenDocumentSpreadsheet()
for name, rows in SHEETS.items():
    sheet = table.Table(name=name)
    for row in rows:
        written = table.TableRow()
        for cell in row or [None]:
            written.addElement(ods_cell(cell))
        sheet.addElement(written)
    book.spreadsheet.addElement(sheet)
book.save(here / "garden.ods")
