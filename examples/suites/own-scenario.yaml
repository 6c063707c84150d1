# A new scenario, composed of the steps that the built-in ones use. `waybill list --steps` shows them.
#   waybill run examples/suites/own-scenario.yaml
format: 1

profiles: [list, streams]

scenarios:
  crash-on-a-slow-network:
    asks: Is anything lost when the consumer dies while the network is slow?
    # On a profile without these traits, the cell is "not applicable".
    needs: [redelivers-unacknowledged]
    parameters: {messages: 300, crash-at: 100}
    steps:
      # $name stands for a parameter, which --set can change.
      - start-consumer: {hold: before-ack, at: $crash-at}
      - slow-network: {delay: 30ms}
      - publish: {share: 50%}
      - await-hold
      - kill-consumer
      - restore-network
      # Messages published after this are out of the fault's reach.
      - heal
      - start-consumer
      - publish
    # Whatever is not allowed here is forbidden.
    expect:
      - require: duplicates
        within: last-batch
        because: The dead consumer had handled these without acknowledging them.
        fix: Make the handler idempotent.
