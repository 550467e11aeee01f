"""Types the kernel, and writes the IR that the package ships. Run it after editing the kernel.

scripts/python scripts/type_kernel.py
"""

from spiderbank_solver.compiler import engine

if __name__ == "__main__":
    engine.write_shipped()
    print(f"{engine.SHIPPED}: {engine.SHIPPED.stat().st_size:,} bytes")
