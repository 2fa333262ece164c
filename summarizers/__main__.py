import sys

from summarizers.cli.main import main

sys.exit(main())
