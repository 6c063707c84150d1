package dev.waybill.scenarios.stage;

import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.scenarios.client.Background;
import dev.waybill.scenarios.client.ChildClient;
import dev.waybill.scenarios.client.ConsumerSpec;
import dev.waybill.scenarios.client.Hold;
import dev.waybill.scenarios.client.Place;
import dev.waybill.scenarios.client.ProgramConsumer;
import dev.waybill.scenarios.client.RecordingConsumer;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.client.Steerable;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.venue.Venue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Starts a cell's consumers, in the harness or in processes of their own, and finds them by name.
 */
public final class Consumers {
  private final Setup setup;
  private final Tally tally;
  private final Waiter waiter;
  private final Set<String> groups = ConcurrentHashMap.newKeySet();
  private final List<Member> all = new CopyOnWriteArrayList<>();

  Consumers(Setup setup, Tally tally, Waiter waiter) {
    this.setup = setup;
    this.tally = tally;
    this.waiter = waiter;
    waiter.watch(() -> all.stream().flatMap(member -> member.trouble().stream()).findFirst());
  }

  /** Returns once it has subscribed. Where there are no groups, each consumer is a group of one. */
  public Member start(Role role) {
    return start(role, setup.venue().url(Venue.Link.CONSUMERS, role.settings()));
  }

  /** The same on another transport. */
  public Member start(Role role, String url) {
    if (live().stream().anyMatch(member -> member.name().equals(role.name()))) {
      throw new InconclusiveException(
          "The scenario starts "
              + role.name()
              + " while it is running. Stop it first, or give the new one another name.");
    }
    CellPlan plan = setup.plan();
    Optional<String> group = role.group().filter(unused -> plan.has(Trait.SHARED));
    Place place =
        new Place(url, setup.topic(), group.map(setup::brokerGroup).orElse(null), role.name());
    ConsumerSpec spec =
        new ConsumerSpec(
            place,
            role.judgedAs().or(() -> group).orElse(role.name()),
            setup.historyFolder().toString(),
            setup.payloads(),
            plan.clients(),
            role.behaviour(),
            role.hold().orElse(null));
    Member member = new Member(spec, tally, setup.log());
    setup.history().subscribed(spec.judgedAs());
    member.group().ifPresent(groups::add);
    launch(member, spec, role.ownProcess());
    all.add(member);
    waiter.until(
        role.name() + " to say 'ready'. Its log is " + setup.log().path(),
        () -> member.count(Signal.Kind.READY) > 0);
    tally.progress();
    return member;
  }

  private void launch(Member member, ConsumerSpec spec, boolean ownProcess) {
    Optional<String> command = setup.plan().subject().command();
    if (command.isPresent()) {
      member.group().ifPresent(setup.probe()::prepareGroup);
      ProgramConsumer program = new ProgramConsumer(spec, setup.history(), member::hear);
      member.attach(program, program.start(command.get(), setup.log().path()));
    } else if (ownProcess) {
      ChildProcess child =
          ChildClient.command(spec, setup.venue().probeUrl())
              .log(setup.log().path())
              .onLine(line -> member.hear(Signal.parse(line)))
              .start();
      member.attach(new ChildSteering(child, member), child);
    } else {
      member.attach(RecordingConsumer.start(spec, setup.history(), member::hear), null);
    }
  }

  /** The latest consumer of that name. */
  public Member named(String name) {
    return all.stream()
        .filter(member -> member.name().equals(name))
        .reduce((earlier, later) -> later)
        .orElseThrow(
            () ->
                new InconclusiveException(
                    "The scenario has not started " + name + " on this profile."));
  }

  public List<Member> all() {
    return List.copyOf(all);
  }

  /** Every group that a consumer has tried to join. */
  public Set<String> groups() {
    return Set.copyOf(groups);
  }

  public List<Member> live() {
    return all.stream().filter(Member::isLive).toList();
  }

  boolean anyHeld() {
    return all.stream().anyMatch(Member::isHeldOrAboutToBe);
  }

  public void stopAll() {
    stop(live());
  }

  /** Stops them cleanly and together, so that none takes over from another on its way out. */
  public void stop(List<Member> members) {
    members.stream()
        .map(member -> Background.run("stop", member::stop))
        .toList()
        .forEach(
            stopping -> {
              waiter.until("a consumer to stop", stopping::isDone);
              Background.result(stopping);
            });
  }

  private final class ChildSteering implements Steerable {
    private final ChildProcess child;
    private final Member member;

    ChildSteering(ChildProcess child, Member member) {
      this.child = child;
      this.member = member;
    }

    @Override
    public void arm(Hold hold) {
      long answers = member.count(Signal.Kind.READY);
      child.send(ChildClient.armOrder(hold));
      waiter.until(
          member.name() + " to take an order", () -> member.count(Signal.Kind.READY) > answers);
    }

    @Override
    public void release() {
      child.send(ChildClient.RELEASE);
    }

    @Override
    public void stop() {
      child.closeInput();
      waiter.until(member.name() + " to stop", child.onExit()::isDone);
      child.close();
    }
  }
}
