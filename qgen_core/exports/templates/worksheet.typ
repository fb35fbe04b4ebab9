// Lays out the records of worksheet.py. Black on white, with no tint that a photocopier would blotch.

#let data = json(bytes(sys.inputs.data))
#let soft = luma(70)
// Type sizes, each with the air between its lines, from the roomiest.
#let settings = ((12pt, 1.35), (11.5pt, 1.15), (11pt, 1), (10.5pt, 0.95), (10pt, 0.9), (9.5pt, 0.85))
#let usual = settings.at(2)
#let margin = (x: 1.9cm, top: 1.6cm, bottom: 2cm)

#set document(title: data.sheets.first().title, date: none)
#set text(font: "Source Sans Pro", lang: "en", size: 11pt, ligatures: false)
#set page(paper: data.paper, margin: margin, footer-descent: 25%)

#let footer(credit) = context {
  set text(size: 7.5pt, fill: soft)
  set par(leading: 0.4em)
  grid(columns: (1fr, auto), column-gutter: 1.5em, credit, counter(page).display())
}

#let linked(address, body) = if data.has_links and address != "" { link(address, body) } else { body }
#let rule(width) = box(width: width, height: 0pt, baseline: 0.15em, stroke: (bottom: 0.5pt))
#let tick-box = box(width: 1.5em, height: 1.25em, baseline: 0.3em, stroke: 0.6pt, radius: 2pt)

#let run((style, words, address), sheet) = {
  if style == "text" { words }
  else if style == "bold" { strong(words) }
  else if style == "hint" { emph(words.replace(" ", "\u{a0}")) }
  else if style == "small" {
    text(size: 0.8em, fill: soft, linked(address, words))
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

#let paragraph(given, sheet, indent, air) = {
  let runs(some) = some.map(each => run(each, sheet)).join()
  let boxed = given.runs.len() > 0 and given.runs.first().first() == "box"
  // A box is taller than its line of text, and takes no room, so that one-line and longer rows are as far apart.
  set par(leading: 0.5em) if boxed
  let body = if boxed {
    grid(columns: (2.1em, 1fr), place(dy: -0.3em, tick-box), runs(given.runs.slice(1)))
  } else { runs(given.runs) }
  if given.has_a_blank_beside {
    body = grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, body, run(("blank", "", ""), sheet))
  }
  if given.beside != none {
    body = grid(columns: (36%, 1.5em, 1fr), body, strong(given.beside.first()), given.beside.last())
  }
  block(breakable: false, above: air * if boxed { 1.05em } else { 1.2em }, below: 0pt, grid(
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

#let section(given, number, sheet, air) = {
  set par(leading: air * 0.85em)
  show heading: set block(above: 0pt, below: 0.8em)
  v(air * 1.6em)
  block(sticky: true, breakable: false, above: 0pt, below: 1em, {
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
    block(text(weight: if given.instructions.len() < 120 { "semibold" } else { "regular" }, given.instructions))
    if given.bank.len() > 0 {
      set par(leading: 0.75em)
      let words = given.bank.map(box).join([#h(0.6em)#text(fill: soft)[•]#h(0.3em) #h(0.1em)])
      block(width: 100%, stroke: 0.6pt, radius: 4pt, inset: 0.75em, align(center, words))
    }
  })
  let longest = calc.max(0, ..given.blocks.map(each => each.margin.map(run => run.at(1).clusters().len()).sum(default: 0)))
  let indent = if longest > 2 { longest * 0.4em + 1.1em } else if longest > 0 { 1.7em } else { 0em }
  for each in given.blocks { paragraph(each, sheet, indent, air) }
}

#let masthead(sheet) = {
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
      linked(sheet.address, stack(
        spacing: 4pt,
        image(bytes(data.qr_code), width: 2cm, alt: "QR code of the video's link"),
        box(width: 2cm, align(center, text(size: 7.5pt)[Watch the video])),
      ))
    },
  )
  block(above: 0.7em, below: 0pt, line(length: 100%, stroke: 1.2pt))
}

#let pieces(sheet, (size, air)) = {
  let sections = sheet.sections.enumerate().map(((index, each)) => section(each, index + 1, sheet, air))
  (masthead(sheet), ..sections).map(piece => block(width: 100%, spacing: 0pt, text(size: size, piece)))
}

// The roomiest setting that fits: a quiz on one side if it can, and anything on both sides of one sheet.
#let fitted(sheet) = {
  let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom)
  let sides(setting) = pieces(sheet, setting).map(piece => measure(piece, width: width).height / height)
  let between-parts(setting) = range(sheet.sections.len(), 1, step: -1).find(cut => (
    sides(setting).slice(0, cut).sum() <= 0.99 and sides(setting).slice(cut).sum() <= 0.99
  ))
  if sides(usual).sum() > 2.7 { return pieces(sheet, usual).join() }
  if sheet.sections.len() == 1 {
    let one-side = settings.slice(0, 4).find(each => sides(each).sum() <= 0.99)
    if one-side != none { return pieces(sheet, one-side).join() }
  }
  let unbroken = settings.slice(0, 3).find(each => between-parts(each) != none)
  if unbroken != none and sides(unbroken).sum() > 0.99 {
    let (all, cut) = (pieces(sheet, unbroken), between-parts(unbroken))
    return all.slice(0, cut).join() + colbreak() + all.slice(cut).join()
  }
  // What moves on to the second side leaves room unused on the first.
  let two-sides = settings.find(each => sides(each).sum() <= if each == settings.last() { 1.97 } else { 1.85 })
  pieces(sheet, if two-sides == none { usual } else { two-sides }).join()
}

#for sheet in data.sheets {
  counter(page).update(1)
  set page(footer: footer(sheet.footer))
  context fitted(sheet)
}

#set page(footer: footer(data.key.footer))
#set text(size: 9.5pt)
#set par(leading: 0.45em)
#heading(level: 1, text(size: 21pt)[Answer key])
#text(fill: soft, data.key.note)

#let rows = data.key.sections.map(each => each.last()).sum()
#let explains = rows.any(row => row.at(3) + row.at(4) != "")
#table(
  columns: (auto, 22%, if explains { 22% } else { 1fr }, if explains { 1fr } else { 0pt }),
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
