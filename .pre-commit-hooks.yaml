- id: explainer-terms
  name: terms follow the glossary
  entry: explainer terms --engine offline --strict
  args: [., --glossary, glossary.csv]
  language: python
  pass_filenames: false
