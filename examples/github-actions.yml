# Copy to .github/workflows/waybill.yml. It expects, in your repository:
#   tools/waybill.tar.gz    the release archive, from cli/target after mvn package -DskipTests
#   waybill.yaml            your suite
#   waybill-baseline.json   written once with --update-baseline
name: Delivery guarantees
on: [pull_request]
permissions:
  contents: read
jobs:
  waybill:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install Redis and Waybill
        run: |
          sudo apt-get update -qq && sudo apt-get install -qq --yes redis-server
          tar -xzf tools/waybill.tar.gz -C "$RUNNER_TEMP" --strip-components=1
      - name: Inject faults
        run: '"$RUNNER_TEMP/bin/waybill" run waybill.yaml --require no-loss --baseline waybill-baseline.json'
      - name: Show the matrix
        if: always()
        run: cat waybill-report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: waybill-report
          path: waybill-report
