title: Senses and Arcs
author: the Senses and Arcs authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [_build, ".*", assignments, data, dist, tests, tools, wsdlib, "**.ipynb_checkpoints"]
execute:
  execute_notebooks: "off"  # the site shows stored outputs, which `make test` checks
parse:
  myst_enable_extensions: [dollarmath, amsmath, colon_fence]
html:
  extra_footer: Text under CC BY 4.0, code under the MIT licence.
sphinx:
  extra_extensions: [sphinx-mathjax-offline]
  local_extensions:
    tools.publishing.extension: .
    tools.site_extension: .
  recursive_update: true
  config:
    myst_heading_anchors: 3
    html_static_path: [chapters/_static]
    html_css_files: [book.css]
    html_js_files: [words.js, book.js]
    toc_object_entries: false  # the API page has hundreds
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []  # else the phone menu is dead and there are two search boxes
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
