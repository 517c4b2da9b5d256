// Left alone, Notebook opens a linked Markdown page as raw text, drops the link's
// #fragment, and names headings otherwise than the site does. This mends all three.
(() => {
  // As MyST names a heading.
  const slug = (title) =>
    title.trim().toLowerCase().replace(/[^\p{L}\p{N}_\- ]/gu, "").replaceAll(" ", "-");

  const pause = () => new Promise((resume) => setTimeout(resume, 100));

  async function eventually(find) {
    for (let tries = 0; tries < 600 && !find(); tries++) await pause();
    return find();
  }

  async function reveal(app, fragment) {
    const name = decodeURIComponent(fragment.slice(1));
    const page = await eventually(() => app.shell.currentWidget);
    await page?.context?.ready;
    const isNamed = (title) => slug(title) === name;
    const cell = page?.content?.widgets?.find(
      ({ model }) =>
        model.type === "markdown" &&
        model.sharedModel.source.match(/(?<=^#+ ).*/gm)?.some(isNamed),
    );
    // A notebook draws only the cells in view, so it must bring this one there itself.
    // By its id, since Notebook has its own names for headings.
    if (cell) await page.content.setFragment(`#cell-id=${cell.model.id}`);
    const headings = () => [...document.querySelectorAll("h1, h2, h3, h4, h5, h6")];
    const heading = await eventually(() => headings().find((h) => isNamed(h.textContent)));
    heading?.scrollIntoView();
  }

  function follow(app, event) {
    const link = event.target.closest?.(".jp-RenderedMarkdown a[href]");
    if (!link || link.matches(".jp-InternalAnchorLink") || event.button > 1) return;
    if (link.getAttribute("href").startsWith("#")) return reveal(app, link.hash);
    // By now Notebook has turned a relative link into the address of the raw file.
    const base = new URL(app.serviceManager.serverSettings.baseUrl, location).href;
    const address = link.origin + link.pathname;
    if (!address.startsWith(`${base}files/`) || !/\.(md|ipynb)$/.test(address)) return;
    const viewer = address.endsWith(".md") ? "edit" : "notebooks";
    event.preventDefault();
    event.stopPropagation();
    window.open(address.replace(`${base}files`, base + viewer) + link.hash);
  }

  function activate(app) {
    if (app.name !== "Jupyter Notebook") return;
    for (const kind of ["click", "auxclick"])
      document.addEventListener(kind, (event) => follow(app, event), true);
    const fragment = location.hash;
    if (fragment) app.restored.then(() => reveal(app, fragment));
  }

  // What Jupyter's bundler would wrap around a plugin. Writing it out saves needing Node.
  const plugin = { id: "book-links:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["book-links"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
