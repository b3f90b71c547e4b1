#include "archive/wheel.h"
