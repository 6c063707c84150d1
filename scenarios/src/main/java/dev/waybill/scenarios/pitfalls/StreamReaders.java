package dev.waybill.scenarios.pitfalls;

import dev.waybill.scenarios.client.RawConsumer;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.client.Work;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.List;

/** Readers of a stream that use XREAD, with no group. */
public final class StreamReaders {
  private StreamReaders() {}

  /** Asks for what comes after {@code $} every time, in place of the last id that it saw. */
  public static final class Dollar implements RawConsumer {
    @Override
    public Poll open(Site site, Work work) {
      RedisCommands<String, byte[]> redis = PlainLettuce.connect(site).sync();
      return () -> !read(redis, site, work, "$").isEmpty();
    }
  }

  /** Keeps its own cursor, which is right for one reader and wrong for sharing work. */
  public static final class OwnCursor implements RawConsumer {
    private String cursor = "0";

    @Override
    public Poll open(Site site, Work work) {
      RedisCommands<String, byte[]> redis = PlainLettuce.connect(site).sync();
      return () -> {
        List<StreamMessage<String, byte[]>> entries = read(redis, site, work, cursor);
        entries.forEach(entry -> cursor = entry.getId());
        return !entries.isEmpty();
      };
    }
  }

  @SuppressWarnings("unchecked") // Lettuce takes generic varargs.
  private static List<StreamMessage<String, byte[]>> read(
      RedisCommands<String, byte[]> redis, Site site, Work work, String after)
      throws InterruptedException {
    List<StreamMessage<String, byte[]>> entries =
        redis.xread(
            XReadArgs.Builder.block(PlainLettuce.BLOCK).count(PlainLettuce.batch(site)),
            XReadArgs.StreamOffset.from(site.topic(), after));
    work.receiveAndHandle(entries.stream().map(PlainLettuce::message).toList());
    return entries;
  }
}
