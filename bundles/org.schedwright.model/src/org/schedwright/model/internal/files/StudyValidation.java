package org.schedwright.model.internal.files;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Study;

/**
 * The structural rules of a study. Setting values are checked by their plug-ins when a scenario
 * runs.
 */
public final class StudyValidation {
  private StudyValidation() {}

  /** A sentence per broken rule. */
  public static List<String> faults(Study study) {
    List<String> faults = new ArrayList<>();
    study
        .eAllContents()
        .forEachRemaining(
            part -> {
              for (EReference reference : part.eClass().getEAllReferences()) {
                if (reference.isRequired() && !part.eIsSet(reference)) {
                  faults.add(describe(part) + " has no " + reference.getName() + ".");
                }
              }
            });
    for (EReference list : study.eClass().getEAllContainments()) {
      Set<String> names = new HashSet<>();
      for (Object part : (List<?>) study.eGet(list)) {
        if (part instanceof Named named && !names.add(named.getName())) {
          faults.add(describe(named) + " occurs twice.");
        }
      }
    }
    return faults;
  }

  private static String describe(EObject part) {
    return part.eClass().getName()
        + (part instanceof Named named ? " \"" + named.getName() + "\"" : "");
  }
}
