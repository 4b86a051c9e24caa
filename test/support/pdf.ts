/** A PDF whose sheets hold the given content streams. `F1` is Helvetica, and `F2` is `font`. */
export function pdfOf(
  sheets: string[],
  { font = '<<>>', info = '', annotations = '', filter = '', trailer = '' } = {},
) {
  const kids = sheets.map((_, at) => `${6 + 2 * at} 0 R`).join(' ');
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${sheets.length}/Kids[${kids}]>>`,
    '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>',
    font,
    `<<${info}>>`,
    ...sheets.flatMap((content, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F1 3 0 R/F2 4 0 R>>>>/Annots[${annotations}]/Contents ${7 + 2 * at} 0 R>>`,
      `<</Length ${content.length}${filter}>>\nstream\n${content}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 5 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

/** Lines of text, from the top of a sheet. An empty one leaves a gap. */
export const linesOf = (...lines: string[]) =>
  `BT /F1 12 Tf 14 TL 50 750 Td ${lines.map((line) => `(${line}) Tj T*`).join(' ')} ET`;

/** A Chinese font that is not embedded, and names one of Adobe's CMaps. */
export const chineseFont = (cmap: string, ordering: string) =>
  `<</Type/Font/Subtype/Type0/BaseFont/Song/Encoding/${cmap}/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/Song` +
  `/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 0>>/FontDescriptor<</Type/FontDescriptor/FontName/Song/Flags 6>>>>]>>`;
