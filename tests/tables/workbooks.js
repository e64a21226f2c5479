// Writes the least that makes an .xlsx or .ods file, for tests that need a workbook of their own.
import { crc32, deflateRawSync } from "node:zlib";

function fields(...pairs) {
  const field = ([size, value]) => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return bytes;
  };
  return Buffer.concat(pairs.map(field));
}

/** `stated` overrides the unpacked size that the archive gives for a file. */
export function zip(files, stated = {}) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes, { level: 1 });
    const sizes = fields([4, crc32(bytes)], [4, packed.length], [4, stated[path] ?? bytes.length]);
    const shared = Buffer.concat([fields([2, 20], [2, 0], [2, 8], [2, 0], [2, 33]), sizes, fields([4, name.length])]);
    const entry = Buffer.concat([fields([4, 0x04034b50]), shared, name, packed]);
    directory.push(fields([4, 0x02014b50], [2, 20]), shared, Buffer.alloc(10), fields([4, offset]), name);
    entries.push(entry);
    offset += entry.length;
  }
  const [listing, count] = [Buffer.concat(directory), entries.length];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, listing, end]);
}

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function rowXml(row, i) {
  const cell = (value, j) => {
    const place = `r="${String.fromCharCode(65 + j)}${i + 1}"`;
    if (value === null) return "";
    return typeof value === "number"
      ? `<c ${place}><v>${value}</v></c>`
      : `<c ${place} t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  };
  return `<row r="${i + 1}">${row.map(cell).join("")}</row>`;
}

/** The files of an .xlsx. Each sheet is rows of cells, or their XML. A name that starts with a dot is hidden. */
export function xlsxFiles(sheets) {
  const names = Object.keys(sheets);
  const listed = (name, i) =>
    `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}" state="${name.startsWith(".") ? "hidden" : "visible"}"/>`;
  const related = (_, i) =>
    `<Relationship Id="r${i}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${i}.xml"/>`;
  const sheet = (rows, i) => [
    `xl/worksheets/sheet${i}.xml`,
    `<worksheet><sheetData>${typeof rows === "string" ? rows : rows.map(rowXml).join("")}</sheetData></worksheet>`,
  ];
  return {
    "_rels/.rels": `<Relationships><Relationship Id="r" Type="${RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${names.map(listed).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map(related).join("")}</Relationships>`,
    ...Object.fromEntries(Object.values(sheets).map(sheet)),
  };
}

export const xlsx = (sheets) => zip(xlsxFiles(sheets));

export const odsFiles = (rowsXml) => ({
  mimetype: "application/vnd.oasis.opendocument.spreadsheet",
  "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
  "content.xml": `<office:document-content><table:table table:name="one">${rowsXml}</table:table></office:document-content>`,
});
