name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.suite }}
    strategy:
      fail-fast: false
      matrix:
        suite: [quick, slow, sanitize, analyze, threads, install, debug, clang, portable, arm]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      # The sandbox's and Ray's tests make namespaces and mount /proc, which Docker otherwise forbids.
      # Other tests need orphaned processes to be reaped.
      options: --privileged --init
    env:
      LANG: C.UTF-8
      CCACHE_DIR: /var/cache/ccache
      CCACHE_MAXSIZE: 500M
    steps:
      - name: Install what checking out and caching need
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - name: Allow user namespaces, which the runner's AppArmor restricts
        run: echo 0 >/proc/sys/kernel/apparmor_restrict_unprivileged_userns
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/cache@v6
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-${{ matrix.suite }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.suite }}-
      - run: git config --global --add safe.directory "$PWD"
      - if: matrix.suite == 'quick'
        run: .ci/run
      - if: matrix.suite != 'quick'
        run: ./run test ${{ matrix.suite }}
