from hypothesis import HealthCheck, settings

# Derandomized and with no deadline, so that a run gives the same result on any machine, however busy.
settings.register_profile(
    "lifegen", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("lifegen")
