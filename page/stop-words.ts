/** Words too common to say what a text is about. Those that are also names or terms (us, may, can, who) are kept. */
export const STOP_WORDS = `
  a about after all also an and any are as at be because been before being between both but by could did do does during
  each for from had has have he her him his how however i if in into is it its more most no not of on only or other our
  over s she should so some such t than that the their them then there these they this those through to under very was
  we were what when where which while with would you your
  我们 你们 他们 这个 那个 这些 那些 这样 一个 一些 没有 可以 因为 所以 但是 如果 就是 还是 不是 已经 以及 或者 而且 自己
  什么 进行 其中 对于 通过 由于`;
