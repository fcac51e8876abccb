/** Gives a function that waits until every earlier caller is done, and gives the way to say so. */
export function inTurns(): () => Promise<() => void> {
  let last: Promise<void> = Promise.resolve();
  return async () => {
    const turn = last;
    let end = () => {};
    last = new Promise((resolve) => {
      end = resolve;
    });
    await turn;
    return end;
  };
}
