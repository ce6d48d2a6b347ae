package dev.keywright.core.progress;

/** Receives news of long work. Results never go here. */
public interface Progress {
  /** Discards everything. */
  Progress SILENT =
      new Progress() {
        @Override
        public Task start(String label, long total) {
          return new Task() {
            @Override
            public void advance(long steps) {}

            @Override
            public void close() {}
          };
        }

        @Override
        public void say(String line) {}
      };

  /** Begins a task of {@code total} steps; 0 where the total is unknown. */
  Task start(String label, long total);

  /** Tells the user one line. */
  void say(String line);

  /** One piece of work. */
  interface Task extends AutoCloseable {
    /** Counts finished steps. Any thread may call it. */
    void advance(long steps);

    @Override
    void close();
  }
}
