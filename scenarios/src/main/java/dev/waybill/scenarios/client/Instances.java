package dev.waybill.scenarios.client;

/** Makes the code under test from its class name. */
public final class Instances {
  private Instances() {}

  /** Throws {@link IllegalArgumentException} if there is no such class, or it is of no use. */
  public static <T> T of(Class<T> type, String className) {
    try {
      return Class.forName(className, false, Thread.currentThread().getContextClassLoader())
          .asSubclass(type)
          .getConstructor()
          .newInstance();
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "The class " + className + " is not on the class path. Add its jar to WAYBILL_CLASSPATH.",
          e);
    } catch (ClassCastException | ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          className
              + " must be a public class that implements "
              + type.getName()
              + ", with a public constructor that takes no arguments and does not throw.",
          e);
    }
  }
}
