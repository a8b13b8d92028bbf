// Line art. It is all decoration: whatever it shows is also said in words.
#let ink = rgb("#1c1613")
#let accent = rgb("#8c2320")

#let art(name, width, colour: ink) = box(pdf.artifact(image(
  bytes(read("art/" + name + ".svg").replace("currentColor", colour.to-hex())),
  format: "svg",
  width: width,
)))

#let emblem(system, width) = art("emblem-" + system, width, colour: accent)
