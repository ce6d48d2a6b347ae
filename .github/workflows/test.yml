name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        runtime: [sandbox, docker]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last is the default. Some nodes run on 17, as real clusters do.
          java-version: |
            17
            25
          cache: maven
      - uses: stCarolas/setup-maven@v5
        with:
          maven-version: 3.10.3
      # Ubuntu denies the runner's Chromium the user namespaces that its sandbox needs.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: mvn -B -ntp verify -Dkeywright.olderJdk="$JAVA_HOME_17_X64" -Dcassandra.runtime=${{ matrix.runtime }}
