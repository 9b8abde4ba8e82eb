package org.schedwright.model.platform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.schedwright.model.InputException;

/**
 * The machine's accounts and users as numbered entries. An entry comes after its parent. Names that
 * only jobs have join with one share.
 */
public final class AccountTree {
  public static final int ROOT = 0;

  private record Member(String account, String user, String partition) {}

  private final List<Association> entries = new ArrayList<>();
  private final List<Integer> parents = new ArrayList<>();
  private final Map<String, Association> declared = new HashMap<>();
  private final Map<String, Integer> accounts = new HashMap<>();
  private final Map<Member, Integer> users = new HashMap<>();

  /** Each declared user's first account. */
  private final Map<String, String> homes = new HashMap<>();

  /** Fails if an account lies within itself. */
  public AccountTree(List<Association> associations) {
    accounts.put("", add(new Association("root", "", false, 1, 0, Limits.NONE), ROOT));
    accounts.put("root", ROOT);
    associations.stream()
        .filter(entry -> !entry.isUser())
        .forEach(entry -> declared.put(entry.name(), entry));
    for (Association entry : associations) {
      if (entry.isUser()) {
        users.put(
            new Member(entry.parent(), entry.name(), entry.partition()),
            add(entry, account(entry.parent(), 0)));
        homes.putIfAbsent(entry.name(), entry.parent());
      } else {
        account(entry.name(), 0);
      }
    }
  }

  /** Fails as the constructor does. */
  public static void check(List<Association> associations) {
    Objects.requireNonNull(new AccountTree(associations));
  }

  private int add(Association entry, int parent) {
    entries.add(entry);
    parents.add(parent);
    return entries.size() - 1;
  }

  private int account(String name, int depth) {
    if (depth > Math.min(declared.size(), 100)) {
      throw new InputException(
          "The account \"" + name + "\" lies within itself, or over 100 accounts deep.");
    }
    if (!accounts.containsKey(name)) {
      Association entry =
          declared.getOrDefault(name, new Association(name, "", false, 1, 0, Limits.NONE));
      accounts.put(
          name, add(entry, entry.parent().isEmpty() ? ROOT : account(entry.parent(), depth + 1)));
    }
    return accounts.getOrDefault(name, ROOT);
  }

  /**
   * The entry that a job is charged to. Without an account, that is the user's declared one, or
   * else their group. Missing names are empty.
   */
  public int charged(String account, String group, String user) {
    return charged(account, group, user, "");
  }

  /** The same, but the user's entry for the job's partition comes first. */
  public int charged(String account, String group, String user, String partition) {
    String within = account.isEmpty() ? homes.getOrDefault(user, group) : account;
    Integer own = partition.isEmpty() ? null : users.get(new Member(within, user, partition));
    return own != null
        ? own
        : users.computeIfAbsent(
            new Member(within, user, ""),
            unseen ->
                add(new Association(user, within, true, 1, 0, Limits.NONE), account(within, 0)));
  }

  public int size() {
    return entries.size();
  }

  public Association get(int entry) {
    return entries.get(entry);
  }

  public int parent(int entry) {
    return parents.get(entry);
  }

  /** The account within which it competes. One that shares its parent's place is passed over. */
  public int fairParent(int entry) {
    int parent = parent(entry);
    return parent != ROOT && get(parent).sharesParent() ? fairParent(parent) : parent;
  }

  /** Each entry's shares over those of it and its siblings. */
  public double[] levelShares() {
    double[] own =
        entries.stream()
            .mapToDouble(entry -> entry.sharesParent() && !entry.isUser() ? 0 : entry.shares())
            .toArray();
    double[] sums = new double[size()];
    IntStream.range(1, size()).forEach(entry -> sums[fairParent(entry)] += own[entry]);
    return IntStream.range(0, size())
        .mapToDouble(
            entry ->
                entry == ROOT
                    ? 1
                    : own[entry] / Math.max(Double.MIN_NORMAL, sums[fairParent(entry)]))
        .toArray();
  }

  /** Each entry's share of the whole machine. */
  public double[] shares() {
    double[] shares = levelShares();
    IntStream.range(1, size()).forEach(entry -> shares[entry] *= shares[fairParent(entry)]);
    return shares;
  }
}
