package dev.waybill.redis.common.connection;

import java.util.Optional;

/** Who a connection says it is, and which database it selects. */
record Login(Optional<String> user, Optional<String> password, int database) {
  static final Login ANONYMOUS = new Login(Optional.empty(), Optional.empty(), 0);

  Login withoutDatabase() {
    return new Login(user, password, 0);
  }

  @Override
  public String toString() {
    return user.orElse("default");
  }
}
