/** As `a, b and c`, with each item once. */
export const sayList = (items: Iterable<string>): string =>
  new Intl.ListFormat("en-GB").format(new Set(items));
