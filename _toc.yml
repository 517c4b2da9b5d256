format: jb-book
root: chapters/index
parts:
  - caption: "Part I: Word senses"
    chapters:
      - file: chapters/01-words-have-senses
      - file: chapters/02-evaluating
      - file: chapters/03-naive-bayes
      - file: chapters/04-flip-flop
      - file: chapters/05-lesk
      - file: chapters/06-thesaurus
      - file: chapters/07-adapting-the-thesaurus
      - file: chapters/08-second-language
      - file: chapters/09-one-sense
      - file: chapters/10-em
      - file: chapters/11-all-words
  - caption: "Part II: Parsing from partial annotation"
    chapters:
      - file: chapters/12-pointwise-prediction
      - file: chapters/13-tags-and-readings
      - file: chapters/14-dependency-trees
      - file: chapters/15-pointwise-parser
      - file: chapters/16-partial-annotation
      - file: chapters/17-experiments
      - file: chapters/18-active-learning
      - file: chapters/19-beyond-arcs
  - caption: "Part III: In practice"
    chapters:
      - file: chapters/20-your-own-data
  - caption: "Part IV: The rivals, and what came next"
    chapters:
      - file: chapters/21-sequence-models
      - file: chapters/22-word-vectors
      - file: chapters/23-senses-in-context
      - file: chapters/24-language-models
      - file: chapters/25-biaffine-parser
  - caption: Appendices
    chapters:
      - file: chapters/primer
      - file: chapters/glossary
      - file: chapters/references
      - file: chapters/teaching
      - file: chapters/grading
      - file: docs/senses
      - file: docs/tables
      - file: docs/encoder
      - file: docs/parsing
      - file: docs/analyzer
      - file: docs/widget
      - file: docs/files
      - file: docs/benchmarks
      - file: docs/data
      - file: docs/api
      - file: docs/contributing
