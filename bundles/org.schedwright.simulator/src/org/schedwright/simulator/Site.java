package org.schedwright.simulator;

/**
 * A machine and its queue, as a policy step sees them. A step {@linkplain SiteView looks} at the
 * site when it {@linkplain SiteEvents hears} of something, and then {@linkplain SiteLimits holds
 * jobs back} or {@linkplain SiteActions acts}. Plug-ins do not implement it.
 */
public interface Site extends SiteView, SiteEvents, SiteLimits, SiteActions {}
