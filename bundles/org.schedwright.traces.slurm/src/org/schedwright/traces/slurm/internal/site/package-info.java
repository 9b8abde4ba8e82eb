/** Slurm's description of a site: slurm.conf, and the outputs of sacctmgr and sshare. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.traces.slurm.internal.site;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
