package dev.waybill.redis.common.connection;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * An error that Redis sent in place of a reply.
 *
 * @param text the error as Redis wrote it, which starts with its code
 */
public record Refusal(String text) {
  private static final String GRANT = " Grant it to this user with ACL SETUSER.";
  private static final Pattern LACKS_REDIS_7 =
      Pattern.compile("unexpected symbol near '#'|unknown command .(EVAL_RO|SPUBLISH|SSUBSCRIBE)");
  private static final Set<String> WRONG_NODE =
      Set.of("MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "READONLY", "MASTERDOWN", "LOADING");

  /** Where a script failed, or an unknown command's arguments, which may be a user's message. */
  private static final Pattern ECHO =
      Pattern.compile("(?s)( script: \\p{XDigit}{40}, on |, with args beginning with).*");

  /** The first word, such as {@code WRONGTYPE}. */
  public String code() {
    int space = text.indexOf(' ');
    return space < 0 ? text : text.substring(0, space);
  }

  /** Redis's words, and the next step where there is an evident one. */
  public String explained() {
    String words = ECHO.matcher(text).replaceFirst("");
    return (words.endsWith(".") ? words : words + ".") + advice();
  }

  /** Whether the same command may succeed on whichever node is found by looking again. */
  boolean blamesTheNode() {
    return WRONG_NODE.contains(code());
  }

  private String advice() {
    return switch (code()) {
      case "WRONGTYPE" ->
          " The key has the wrong type: use the URL scheme that fits it, or another topic.";
      case "OOM" -> " Redis is out of memory: let consumers drain it, or raise maxmemory.";
      case "MOVED" ->
          " This node does not hold the key; with cluster=true, the next try finds the one that does.";
      case "READONLY" -> " This is a replica: name the primary, or use sentinel=MASTER.";
      case "NOAUTH" -> " Give the password in the URL, or with password-env=NAME.";
      case "WRONGPASS" -> " Check the user and the password.";
      case "NOPERM" -> GRANT;
      case "ASK", "TRYAGAIN" -> " The key's slot is moving to another node. Try again once it has.";
      case "CLUSTERDOWN" -> " See CLUSTER INFO and CLUSTER NODES.";
      case "NOREPLICAS" -> " Check the replicas, or lower min-replicas-to-write.";
      default -> adviceByWording();
    };
  }

  /** These have no code of their own. */
  private String adviceByWording() {
    if (text.contains("ACL failure in script") || text.contains("user executing the script")) {
      return GRANT;
    } else if (LACKS_REDIS_7.matcher(text).find()) {
      return " Use Redis 7.0 or newer.";
    } else if (text.contains("invalid bulk length")) {
      return " A message is too large for it: raise proto-max-bulk-len, or set max-message-size below that.";
    }
    return "";
  }
}
