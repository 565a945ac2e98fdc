/** Seconds that pass only while it runs. */
export class Clock {
  private reading = 0;
  private startedAt: number | undefined;

  get time(): number {
    return this.reading + (this.startedAt === undefined ? 0 : (performance.now() - this.startedAt) / 1000);
  }

  set time(seconds: number) {
    this.reading = seconds;
    this.startedAt &&= performance.now();
  }

  run(isRunning: boolean): void {
    this.reading = this.time;
    this.startedAt = isRunning ? performance.now() : undefined;
  }
}
