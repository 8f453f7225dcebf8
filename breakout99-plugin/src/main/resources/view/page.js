/** Only this fixed markup is parsed. Names reach the page as text nodes. */
export const PAGE = `
  <header>
    <p class="left"></p>
    <p class="pace"></p>
  </header>
  <div class="tiles first"></div>
  <div class="tiles second"></div>
  <section class="main">
    <div class="plate"></div>
    <div class="fit"><div class="board"><p class="banner" role="status"></p><div class="effects"></div></div></div>
  </section>
  <section class="side">
    <div class="plate"></div>
    <div class="fit"><div class="board"></div></div>
  </section>
  <section class="result" aria-live="polite">
    <h2></h2><p class="cause"></p><dl></dl><p class="goal"></p>
    <div class="offers"><button data-action="again">Play again</button><button data-action="leave">Leave</button></div>
  </section>
  <div class="hand"><button data-action="fire"></button><div class="incoming"></div></div>
  <div class="modes" role="group" aria-label="Whom to target">
    <button data-action="random"><kbd>1</kbd>Random</button>
    <button data-action="attackers"><kbd>2</kbd>Attackers</button>
    <button data-action="nearly_out"><kbd>3</kbd>Nearly out</button>
    <button data-action="most_badges"><kbd>4</kbd>Badges</button>
  </div>
  <div class="browse">
    <button data-action="previous"><kbd>Q</kbd>Previous</button>
    <span>or pick a tile</span>
    <button data-action="next"><kbd>E</kbd>Next</button>
  </div>
  <div class="pad">‹ slide to move ›</div>
  <ol class="feed"></ol>`;
