// In place of Sphinx's search, whose (empty) index the theme still loads. See search.js.
const Search = { setIndex() {} };
