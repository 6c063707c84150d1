#!/bin/sh
# Like apache/kafka, this leaves it to Kafka's own wrapper class to turn the environment into settings.
set -e
java="/opt/java/bin/java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
export CLASSPATH='/opt/kafka/libs/*'
config=/opt/kafka/config

$java kafka.docker.KafkaDockerWrapper setup -D /etc/kafka/docker -M /mnt/shared/config -F "$config" \
  >/tmp/setup.log 2>&1 || grep -i 'already formatted' /tmp/setup.log || ! grep '' /tmp/setup.log
exec $java kafka.Kafka "$config/server.properties"
