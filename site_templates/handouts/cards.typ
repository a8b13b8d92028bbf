// A poker-size playing card, face and back.
#import "theme.typ": *
#import "art.typ": art

#let card-width = 2.5in
#let card-height = 3.5in

// Where the pips of a real card sit: a column from 0 to 2, and a height from 0 to 1.
#let sides(..heights) = heights.pos().map(y => ((0, y), (2, y))).join()
#let middle(..heights) = heights.pos().map(y => (1, y))
#let pips = (
  "2": middle(0, 1),
  "3": middle(0, 0.5, 1),
  "4": sides(0, 1),
  "5": sides(0, 1) + middle(0.5),
  "6": sides(0, 0.5, 1),
  "7": sides(0, 0.5, 1) + middle(0.25),
  "8": sides(0, 0.5, 1) + middle(0.25, 0.75),
  "9": sides(0, 1 / 3, 2 / 3, 1) + middle(0.5),
  "10": sides(0, 1 / 3, 2 / 3, 1) + middle(1 / 6, 5 / 6),
)
#let courts = (J: "jack", Q: "queen", K: "king")

#let field-width = 35mm
#let field-height = 47mm

#let picture(card, colour) = {
  let pip(size) = art(card.suit, size, colour: colour)
  if card.suit == "" {
    place(center + horizon, art("joker", 30mm, colour: colour))
  } else if card.rank in pips {
    let size = 10mm
    for (x, y) in pips.at(card.rank) {
      place(
        dx: (field-width - size) * x / 2,
        dy: (field-height - size) * y,
        rotate(if y > 0.5 { 180deg } else { 0deg }, pip(size)),
      )
    }
  } else if card.rank in courts {
    let half = box(width: field-width, height: field-height / 2, {
      place(center + bottom, art(courts.at(card.rank), field-width, colour: colour))
      place(dx: 1.2mm, dy: 1.4mm, pip(5.5mm))
    })
    place(half)
    place(dy: field-height / 2, rotate(180deg, half))
    place(pdf.artifact(rect(width: 100%, height: 100%, radius: 1mm, stroke: 0.7pt + colour)))
  } else {
    place(center + horizon, art("wreath", field-width, colour: colour))
    place(center + horizon, if card.fatal { art("death", 21mm) } else { pip(19mm) })
  }
}

#let face(card) = block(width: card-width, height: card-height, {
  let colour = if card.red { accent } else { ink }
  let index = box(width: 8mm, align(center, if card.suit == "" {
    art("star", 6mm, colour: colour)
  } else {
    stack(
      spacing: 1.7mm,
      text(size: 19pt, weight: "bold", fill: colour, tracking: -0.06em, card.rank),
      art(card.suit, 5mm, colour: colour),
    )
  }))
  // A Joker has twice as much to say, so its picture gives way.
  let height = if card.suit == "" { 35mm } else { field-height }
  place(center + horizon, pdf.artifact(rect(
    width: card-width - 5mm,
    height: card-height - 5mm,
    radius: 2.5mm,
    stroke: 0.5pt + colour,
  )))
  place(dx: 3.6mm, dy: 5.5mm, pdf.artifact(index))
  place(right + bottom, dx: -3.6mm, dy: -5.5mm, pdf.artifact(rotate(180deg, index)))
  place(center + top, dy: 6mm, box(width: field-width, height: height, picture(card, colour)))
  place(center + top, dy: height + 7.5mm, block(width: 38mm, height: card-height - height - 12mm, {
    set align(center + horizon)
    set par(leading: 0.36em, spacing: 1.9mm)
    let (first, ..rest) = card.effect
    par(tag(card.name))
    if first.len() < 16 {
      par(text(size: 17pt, weight: "bold", fill: colour, first))
      for more in rest { par(text(size: small, weight: "bold", more)) }
    } else {
      for words in card.effect { par(text(size: 10pt, weight: "bold", words)) }
    }
    par(aside(card.fiction))
  }))
})

// The same either way up, so that no back gives its card away.
#let back = block(width: card-width, height: card-height, align(
  center + horizon,
  art("back", card-width - 8mm, colour: accent),
))
