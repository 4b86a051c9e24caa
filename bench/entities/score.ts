export class Score {
  right = 0;
  said = 0;
  expected = 0;

  add(right: number, said: number, expected: number): void {
    this.right += right;
    this.said += said;
    this.expected += expected;
  }

  get f1(): number {
    return (2 * this.right) / (this.said + this.expected);
  }

  toString(): string {
    const share = (of: number) => (this.right / of).toFixed(3);
    return `F1 ${this.f1.toFixed(3)} (precision ${share(this.said)}, recall ${share(this.expected)})`;
  }
}
