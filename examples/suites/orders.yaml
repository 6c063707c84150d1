# Our production settings, under the faults that we care about.
#   waybill run examples/suites/orders.yaml --require no-loss
format: 1

profiles:
  # A profile of our own starts from a built-in one.
  orders-streams:
    about: Streams as the order service runs them
    based-on: streams
    settings: # as in the transport's URL
      batch: 100
      lease: 5s
    broker: # as in redis.conf, or Kafka's server.properties
      appendonly: yes
      appendfsync: always
  # A built-in one, as it is.
  kafka:

scenarios:
  # A built-in scenario with other parameters. `waybill list` shows them all.
  subscriber-gone:
    parameters: {outage: 5s, rate: 500}
  crash-before-ack:
  crash-before-handle:
  broker-kill:
