package dev.waybill.cli.lines;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Writes messages one a line. */
public final class MessageSink {
  private static final int CHUNK = 1 << 16;

  private final OutputStream out;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream(2 * CHUNK);
  private final boolean asJson;
  private final JsonGenerator json;

  public MessageSink(OutputStream out, boolean asJson) {
    this.out = out;
    this.asJson = asJson;
    json =
        JsonFactory.builder()
            .rootValueSeparator("")
            .build()
            .createGenerator(ObjectWriteContext.empty(), lines);
  }

  /**
   * Writes the first of these, about as many as fill a pipe, and returns how many have left the
   * process.
   */
  public int write(List<Delivery> deliveries) throws IOException {
    int count = 0;
    lines.reset();
    while (count < deliveries.size() && lines.size() < CHUNK) {
      append(deliveries.get(count++).message());
    }
    lines.writeTo(out);
    out.flush();
    return count;
  }

  private void append(Message message) {
    if (!asJson && !MessageJson.isOnlyHeaders(message)) {
      lines.writeBytes(message.value());
    } else {
      MessageJson.writeFields(json.writeStartObject(), message);
      json.writeEndObject().flush();
    }
    lines.write('\n');
  }
}
