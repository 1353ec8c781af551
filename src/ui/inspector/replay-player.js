// The one script of a saved replay: opens the steps of each answer in turn.
for (const article of document.querySelectorAll('article')) {
  const steps = [...article.querySelectorAll('[data-step]')];
  let current = -1;
  let timer;

  const show = (index) => {
    current = Math.max(0, Math.min(index, steps.length - 1));
    steps.forEach((step, position) => (step.open = position === current));
  };
  const play = (index) => {
    show(index);
    if (index < steps.length - 1) timer = setTimeout(play, 1500, index + 1);
  };
  const actions = { play: () => play(0), previous: () => show(current - 1), next: () => show(current + 1) };

  for (const button of article.querySelectorAll('[data-action]')) {
    button.addEventListener('click', () => {
      clearTimeout(timer);
      actions[button.dataset.action]();
    });
  }
}
