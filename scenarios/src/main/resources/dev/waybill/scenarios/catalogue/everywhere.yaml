# Expectations that are added to those of every scenario.
- allow: reordered
  unless: ordered
  because: The transport declares no order for messages such as these.
  fix: Give related messages the same key.
- allow: lost
  within: overtaken
  when: own-cap
  because: The profile's cap removes the oldest messages, whether or not anyone has handled them.
  fix: Set no cap, or one above the largest backlog that an outage can build.
- allow: duplicates
  within: fault
  when: resends-blindly
  because: The producer is not idempotent, so a request that it sent again was stored twice.
  fix: Keep acks=all, which keeps idempotence on.
