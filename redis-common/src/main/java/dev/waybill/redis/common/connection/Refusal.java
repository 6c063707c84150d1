package dev.waybill.redis.common.connection;

import java.util.Set;

/**
 * An error that Redis sent in place of a reply.
 *
 * @param text the error as Redis wrote it, which starts with its code
 */
public record Refusal(String text) {
  private static final Set<String> WRONG_NODE =
      Set.of("MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "READONLY", "MASTERDOWN", "LOADING");

  /** The first word, such as {@code WRONGTYPE}. */
  public String code() {
    int space = text.indexOf(' ');
    return space < 0 ? text : text.substring(0, space);
  }

  /** Redis's words, and the next step where there is an evident one. */
  public String explained() {
    int scriptTrace = text.indexOf(" script: ");
    String words = scriptTrace < 0 ? text : text.substring(0, scriptTrace);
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
      case "NOPERM" -> " Grant it to this user with ACL SETUSER.";
      default -> "";
    };
  }
}
