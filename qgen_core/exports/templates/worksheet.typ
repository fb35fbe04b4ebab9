// Lays out the records of worksheet.py. Black on white, with no tint that a photocopier would blotch.

#let data = json(bytes(sys.inputs.data))
#let soft = luma(70)
#let sizes = (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt)
#let margin = (x: 1.9cm, top: 1.6cm, bottom: 2cm)

#set document(title: data.sheets.first().title, date: none)
#set text(font: "Source Sans Pro", lang: "en", size: 11pt, ligatures: false)
#set page(paper: data.paper, margin: margin, footer-descent: 25%)

#let footer(credit) = context {
  set text(size: 7.5pt, fill: soft)
  set par(leading: 0.4em)
  grid(columns: (1fr, auto), column-gutter: 1.5em, credit, counter(page).display())
}

#let rule(width) = box(width: width, height: 0pt, baseline: 0.15em, stroke: (bottom: 0.5pt))
#let tick-box = box(width: 1.5em, height: 1.25em, baseline: 0.3em, stroke: 0.6pt, radius: 2pt)

#let run((style, words, address), sheet) = {
  if style == "text" { words }
  else if style == "number" { strong(words) }
  else if style == "box" { tick-box }
  else if style == "hint" { emph(words.replace(" ", "\u{a0}")) }
  else if style == "time" {
    text(size: 0.8em, fill: soft, if address == "" { words } else { link(address, words) })
  } else {
    // Underscores, and not a rule, so that the gap survives copying and is read aloud.
    box(if words != "" { strong(words) + "\u{a0}" } + text(tracking: -0.02em, "_" * sheet.blank_length))
  }
}

#let choices(row) = {
  let cells = row.options.map(((letter, option)) => [#strong(letter)#h(0.5em)#option])
  let longest = calc.max(..row.options.map(option => option.last().len()))
  let count = if longest < 22 { 4 } else if longest < 48 { 2 } else { 1 }
  set text(size: 0.95em)
  grid(
    columns: (if row.label == "" { 1em } else { 2.4em }, 1fr),
    strong(row.label), grid(columns: (1fr,) * count, gutter: 0.6em, ..cells),
  )
}

#let paragraph(given, sheet, indent) = {
  let runs(some) = some.map(each => run(each, sheet)).join()
  let boxed = given.runs.len() > 0 and given.runs.first().first() == "box"
  let body = if boxed {
    set par(leading: 0.5em)
    grid(columns: (1.9em, 1fr), move(dy: -0.3em, tick-box), runs(given.runs.slice(1)))
  } else { runs(given.runs) }
  if given.beside != none {
    set par(leading: 0.5em)
    body = grid(columns: (36%, 1.5em, 1fr), body, strong(given.beside.first()), given.beside.last())
  }
  block(breakable: false, above: if boxed { 0.5em } else { 1.15em }, below: 0pt, grid(
    columns: (indent, 1fr),
    runs(given.margin),
    stack(
      spacing: 0.75em,
      body,
      ..given.choices.map(choices),
      ..range(given.writing_lines).map(_ => pad(top: 1em, line(length: 100%, stroke: 0.4pt))),
    ),
  ))
}

#let section(given, number, sheet) = {
  block(sticky: true, breakable: false, above: 1.5em, below: 1em, {
    set par(leading: 0.55em)
    set block(spacing: 0.75em)
    if given.heading != "" {
      let badge = box(fill: black, radius: 2pt, inset: (x: 0.45em), outset: (y: 0.28em), text(
        fill: white, numbering("A", number),
      ))
      heading(level: 2, text(size: 1.05em)[#badge#h(0.5em)#given.heading])
    }
    if given.rule != "" {
      block(width: 100%, stroke: (left: 2pt), inset: (left: 0.8em, y: 0.35em), given.rule)
    }
    block(text(weight: "semibold", given.instructions))
    if given.bank.len() > 0 {
      set par(leading: 0.75em)
      let words = given.bank.map(box).join([#h(0.6em)#text(fill: soft)[•]#h(0.3em) #h(0.1em)])
      block(width: 100%, stroke: 0.6pt, radius: 4pt, inset: 0.75em, align(center, words))
    }
  })
  let margins = given.blocks.map(each => each.margin).flatten()
  let indent = if "time" in margins { 2.7em } else if margins.len() > 0 { 1.7em } else { 0em }
  for each in given.blocks { paragraph(each, sheet, indent) }
}

#let worksheet(sheet) = {
  set par(leading: 0.85em)
  show heading.where(level: 2): set block(above: 0pt, below: 0.8em)
  let has-code = data.qr_code != ""
  grid(
    columns: (1fr, auto),
    column-gutter: if has-code { 1.5em } else { 0em },
    {
      pad(top: 0.6em, text(size: 10pt)[
        Name: #rule(1fr) #h(0.6em) Date: #rule(2.6cm) #h(0.6em) Score: #rule(0.9cm) / #sheet.marks
      ])
      set par(leading: 0.4em)
      let size = if sheet.title.len() > 55 { 16pt } else { 21pt }
      block(above: 1.5em, below: 0.75em, heading(level: 1, text(size: size, sheet.title)))
      if sheet.subtitle != "" { text(fill: soft, sheet.subtitle) }
    },
    if has-code {
      link(sheet.address, stack(
        spacing: 4pt,
        image(bytes(data.qr_code), width: 2cm, alt: "QR code of the video's link"),
        box(width: 2cm, align(center, text(size: 7.5pt)[Watch the video])),
      ))
    },
  )
  block(above: 0.7em, below: 0pt, line(length: 100%, stroke: 1.2pt))
  for (index, each) in sheet.sections.enumerate() { section(each, index + 1, sheet) }
}

// The largest type that saves a side: one if it can be done, or else both sides of one sheet.
#let fitted(sheet) = context {
  let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom)
  let sides(size) = measure(block(width: width, text(size: size, worksheet(sheet)))).height / height
  // A heading that moves on to the second side leaves room unused on the first.
  let size = sizes.slice(0, 3).find(size => sides(size) <= 0.99)
  if size == none { size = sizes.find(size => sides(size) <= 1.84) }
  if size == none { size = if sides(sizes.last()) <= 1.99 { sizes.last() } else { 11pt } }
  text(size: size, worksheet(sheet))
}

#for sheet in data.sheets {
  counter(page).update(1)
  set page(footer: footer(sheet.footer))
  fitted(sheet)
}

#set page(footer: footer(data.key.footer))
#set text(size: 9.5pt)
#set par(leading: 0.45em)
#heading(level: 1, text(size: 21pt)[Answer key])
#text(fill: soft, data.key.note)

#let rows = data.key.sections.map(each => each.last()).sum()
#let explains = rows.any(row => row.at(3) + row.at(4) != "")
#table(
  columns: (auto, 26%, if explains { 18% } else { 1fr }, if explains { 1fr } else { 0pt }),
  stroke: (_, y) => (bottom: if y == 0 { 1pt } else { 0.3pt + luma(150) }),
  inset: (x: 0.4em, y: 0.42em),
  table.header(..("No.", "Answer", "Also right", if explains { "What it practises" } else { "" }).map(strong)),
  ..for (index, (title, rows)) in data.key.sections.enumerate() {
    if title != "" {
      (table.cell(colspan: 4, inset: (top: 1em), strong(numbering("A", index + 1) + "   " + title)),)
    }
    for (number, answer, others, practises, reason) in rows {
      let why = (if practises != "" { emph(practises) }, if reason != "" { reason })
      (number, text(weight: "semibold", answer), others, why.filter(each => each != none).join(": "))
    }
  },
)
