const LARGEST_SCALE = 2;
const WIDTHS = [400, 500, 600, 760, 920, 1100];
const SHORT_CELL = 22; // characters

const all = (parent, selector) => [...parent.querySelectorAll(selector)];

// Stages share their column's height in proportion to what they hold.
function fit(slide) {
  slide.style.display = "block";
  const stages = all(slide, ".sheet .stage");
  for (const cell of all(slide, ".content td"))
    if (cell.textContent.length <= SHORT_CELL) cell.style.whiteSpace = "nowrap";
  stages.forEach(fitStage);
  for (const stage of stages) stage.style.flexGrow = stage.firstChild.scrollHeight;
  stages.forEach(fitStage);
  for (const stage of stages)
    stage.style.maxHeight = `${stage.firstChild.scrollHeight * stage.dataset.scale + 24}px`;
  slide.style.display = "";
}

// Try a few line widths, and keep the one that lets the content be drawn largest.
function fitStage(stage) {
  const content = stage.firstChild;
  const frames = all(content, ".wsdlib-frame");
  const scaleAt = (width) => {
    Object.assign(content.style, { width: "max-content", maxWidth: `${width}px` });
    if (frames.length) holdStill(content, frames);
    content.style.maxWidth = content.style.width = `${content.scrollWidth + 1}px`;
    const across = stage.clientWidth / content.scrollWidth;
    return Math.min(LARGEST_SCALE, across, stage.clientHeight / content.scrollHeight);
  };
  const widest = Math.max(0, ...all(content, "img").map((i) => i.getAttribute("width")));
  const widths = WIDTHS.map((width) => Math.max(width, widest)); // shrink no picture
  const scales = widths.map(scaleAt);
  const scale = scaleAt(widths[scales.lastIndexOf(Math.max(...scales))]);
  content.style.transform = `translate(-50%, -50%) scale(${scale})`;
  stage.dataset.scale = scale;
}

// A step viewer takes the room of its largest frame, so that stepping moves nothing.
function holdStill(content, frames) {
  content.style.minHeight = "";
  const heights = frames.map((_, at) => {
    showFrame(frames, at);
    return content.scrollHeight;
  });
  frames.forEach((frame) => (frame.style.display = "block"));
  content.style.width = `${content.scrollWidth}px`;
  showFrame(frames, 0);
  content.style.minHeight = `${Math.max(...heights)}px`;
}

function showFrame(frames, at) {
  frames.forEach((frame, i) => (frame.style.display = i === at ? "block" : "none"));
}

// Each frame after the first is one of reveal's fragments. So every key steps through
// them, and the speaker window, which passes on the fragment's number, keeps in step.
function addFragments(slide) {
  const later = all(slide, ".sheet .wsdlib-frame").slice(1);
  slide.insertAdjacentHTML("beforeend", '<i class="fragment"></i>'.repeat(later.length));
}

function followFragments() {
  const slide = Reveal.getCurrentSlide();
  showFrame(all(slide, ".sheet .wsdlib-frame"), all(slide, ".fragment.visible").length);
}

window.MathJax = {
  // Formulas are copied to the speaker window, which has neither MathJax's styles, to
  // hide the MathML, nor its cache of glyphs.
  options: { enableMenu: false, menuOptions: { settings: { assistiveMml: false } } },
  svg: { fontCache: "none" },
  startup: {
    pageReady: async () => {
      await MathJax.startup.defaultPageReady();
      await Promise.all([...document.images].map((image) => image.decode()));
      const slides = all(document, ".slides > section");
      slides.forEach(fit);
      slides.forEach(addFragments);
      for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"])
        Reveal.on(event, followFragments);
      await Reveal.initialize({
        width: 1280, height: 720, center: false, hash: true, hashOneBasedIndex: true,
        slideNumber: true, controls: false, transition: "none", plugins: [RevealNotes],
        scrollActivationWidth: null,
      });
    },
  },
};
